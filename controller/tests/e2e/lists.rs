//! Filtered lists, page by page.

use serde_json::Value;

use crate::harness::*;

/// Each result's IOPS, following the `Link` header to the end.
fn figures_on_every_page(fleet: &Fleet, query: &str) -> Vec<f64> {
    let (mut figures, mut next) = (Vec::new(), Some(format!("/api/v1/results?limit=2&{query}")));
    while let Some(path) = next {
        let mut response = fleet.request("GET", &path, Some(&fleet.token));
        let link = response.headers().get("link").map(|link| link.to_str().unwrap());
        next = link.map(|link| link.split(['<', '>']).nth(1).unwrap().to_owned());
        let page: Value = response.body_mut().read_json().unwrap();
        figures.extend(items(&page).iter().map(|result| result["metrics"]["iops"]["value"].as_f64().unwrap()));
    }
    figures
}

fn a_filter_finds_its_results_in_order_however_rare_and_old_they_are(database: Database) {
    let fleet = Fleet::start(database);
    let on_firewire = [300, 299, 298, 150, 3, 2, 1];
    let mut table = "Date,Drive,Interface,4k random read (IOPS)\n".to_owned();
    for day in 1..=300 {
        let date = jiff::civil::date(2020, 1, 1) + jiff::Span::new().days(day);
        table += &format!("{date},Blue,{},{day}\n", if on_firewire.contains(&day) { "FireWire" } else { "SATA" });
    }
    fleet.cli(&["import", &fleet.file("table", table)]).succeeded();

    assert_eq!(figures_on_every_page(&fleet, "interface=FireWire"), on_firewire.map(f64::from));
    assert_eq!(figures_on_every_page(&fleet, "interface=FireWire&until=2020-02-01"), [3.0, 2.0, 1.0]);
    assert_eq!(figures_on_every_page(&fleet, "interface=firewire&kind=Disk"), on_firewire.map(f64::from));
    assert_says(&fleet.cli(&["results", "--interface", "PATA"]).succeeded().told, "No result matches");
    assert_eq!(figures_on_every_page(&fleet, "interface=SATA&since=2020-10-20"), [297.0, 296.0, 295.0, 294.0, 293.0]);
}

on_both_databases!(a_filter_finds_its_results_in_order_however_rare_and_old_they_are);
