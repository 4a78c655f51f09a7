//! Taking a view out of the dashboard, as a file.

use benchfleet_web::parts::Link;

use super::address::Address;
use super::reply::{Reply, Visit};
use super::{compare, filters, report};

const FORMATS: [(&str, &str); 3] = [("csv", "CSV"), ("markdown", "Markdown"), ("json", "JSON")];

pub(super) fn of_comparison(address: &Address) -> Vec<Link> {
    let in_the_api = address.at("/api/v1/comparison").with("by", &address.all("group").join(",")).with("limit", "1000");
    vec![
        Link::new("Report (HTML)", address.at("/compare/report").to_string()),
        Link::new("Table (JSON)", in_the_api.to_string()),
    ]
}

pub(super) fn of_results(address: &Address) -> Vec<Link> {
    let export = address.at("/api/v1/export");
    FORMATS.map(|(format, name)| Link::new(name, export.with("format", format).to_string())).into()
}

pub(super) async fn report(visit: Visit, address: Address) -> Reply {
    let (layout, filter) = (compare::layout_in(&address)?, filters::read(&address)?);
    Ok(report::download(&visit.app, &filter, &layout, compare::scale_in(&address)).await?)
}
