//! The latest results and the fleet's health, for Prometheus.

use benchfleet_analysis::Factor;
use benchfleet_analysis::select::Latest;
use benchfleet_formats::Gauges;

use super::selection::Query;
use crate::app::App;
use crate::limits;
use crate::model::{JobStatus, MachineState, Window};
use crate::problem::Result;
use crate::store::{Db, machines, totals};

pub(crate) async fn metrics(app: &App) -> Result<String> {
    let mut db = app.store.read().await?;
    let mut gauges = Gauges::default();
    add_machines(&mut db, &mut gauges).await?;
    let open = totals::open_jobs(&mut db).await?;
    for status in [JobStatus::Queued, JobStatus::Running] {
        let count = open.iter().find(|(found, _)| *found == status).map_or(0, |(_, count)| *count);
        gauges.set("benchfleet_jobs", &[("status", &status.to_string())], count as f64);
    }
    drop(db);
    for latest in Query::default().select(app, None).await?.latest_results(limits::PROMETHEUS_RESULTS) {
        add_result(&latest, &mut gauges);
    }
    Ok(gauges.to_string())
}

/// `target` and `variant` keep apart what is not alike, so that no series alternates between two things.
fn add_result(latest: &Latest, gauges: &mut Gauges) {
    let (text, variant) = (|factor| latest.setup.text(&factor).unwrap_or_default(), latest.test.variant());
    let labels = [
        ("machine", text(Factor::Machine)),
        ("drive", text(Factor::Drive)),
        ("interface", text(Factor::Interface)),
        ("source", text(Factor::Source)),
        ("test", &latest.test.title),
        ("target", text(Factor::Target)),
        ("variant", &variant),
    ];
    // An older result under the same labels, as with other tags, must not add its doubts to a newer one's.
    if !gauges.set("benchfleet_result_doubts", &labels, latest.doubts.list().len() as f64) {
        return;
    }
    for (name, value) in &latest.metrics {
        gauges.set(&format!("benchfleet_result_{name}"), &labels, *value);
    }
    for doubt in latest.doubts.list() {
        gauges.set("benchfleet_result_doubt", &[&labels[..], &[("code", &doubt.code.to_string())]].concat(), 1.0);
    }
    if let Some(time) = latest.at {
        gauges.set_time("benchfleet_result_timestamp_seconds", &labels, time);
    }
}

async fn add_machines(db: &mut Db, gauges: &mut Gauges) -> Result<()> {
    let mut window = Window::first(limits::LARGEST_PAGE);
    loop {
        let page = window.page(machines::list(db, &window).await?, |machine| machines::name_key(&machine.name));
        for machine in page.items.iter().filter(|machine| machine.state == MachineState::Active) {
            let labels = [("machine", machine.name.as_str())];
            gauges.set("benchfleet_machine_online", &labels, u8::from(machine.online).into());
            if let Some(time) = machine.last_seen_at {
                gauges.set_time("benchfleet_machine_last_seen_timestamp_seconds", &labels, time);
            }
        }
        if page.next.is_none() {
            return Ok(());
        }
        window.after = page.next;
    }
}
