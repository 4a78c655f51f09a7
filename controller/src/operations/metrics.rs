//! The latest results and the fleet's health, for Prometheus.

use benchfleet_formats::Gauges;

use crate::app::App;
use crate::limits;
use crate::model::{JobStatus, MachineState, Window};
use crate::problem::Result;
use crate::store::{Db, machines, result_lists, totals};

pub(crate) async fn metrics(app: &App) -> Result<String> {
    let mut db = app.store.read().await?;
    let mut gauges = Gauges::default();
    add_machines(&mut db, &mut gauges).await?;
    let open = totals::open_jobs(&mut db).await?;
    for status in [JobStatus::Queued, JobStatus::Running] {
        let count = open.iter().find(|(found, _)| *found == status).map_or(0, |(_, count)| *count);
        gauges.set("benchfleet_jobs", &[("status", &status.to_string())], count as f64);
    }
    for result in result_lists::latest_of_each(&mut db, limits::PROMETHEUS_RESULTS).await? {
        gauges.add_result(&result);
    }
    Ok(gauges.to_string())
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
