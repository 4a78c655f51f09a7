//! Keeps the inventory current, and tells the controller when it changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use benchfleet_proto::facts::Inventory;
use benchfleet_proto::wire;
use tokio::sync::{Mutex, watch};

use super::Agent;
use crate::config::{Config, Target};
use crate::inventory::{Scanner, Survey};
use crate::{link, targets};

const POLL: Duration = Duration::from_secs(1);
/// Nothing announces a mended permission or a new address. A healthy target is left alone, so that its disk can sleep.
const RECHECK: Duration = Duration::from_secs(30);

pub(super) struct Census {
    latest: watch::Sender<Reading>,
    /// Held while measuring or surveying: a survey may send a drive commands of its own.
    pub(super) drives: Mutex<()>,
}

#[derive(Clone)]
struct Reading {
    config: Config,
    marker: u64,
    inventory: Inventory,
    taken: Instant,
}

impl Reading {
    fn take(config: Config, marker: u64, survey: Survey, scanner: &Scanner) -> Self {
        Self { inventory: targets::inventory(survey, &config, scanner), config, marker, taken: Instant::now() }
    }

    fn wants_recheck(&self) -> bool {
        let has_problem = self.inventory.targets.iter().any(|target| target.problem.is_some() && !target.unplugged);
        self.taken.elapsed() > RECHECK && (has_problem || self.inventory.networks != targets::networks())
    }
}

impl Census {
    pub(super) fn take(config: Config, scanner: &Scanner) -> Self {
        let reading = Reading::take(config, scanner.change_marker(), scanner.survey(), scanner);
        Self { latest: watch::Sender::new(reading), drives: Mutex::new(()) }
    }

    pub(super) fn config(&self) -> Config {
        self.latest.borrow().config.clone()
    }

    /// The target of that name, if the owner offers it.
    pub(super) fn target(&self, path: &str) -> Option<Target> {
        let latest = self.latest.borrow();
        let offered = targets::offered(&latest.config, &latest.inventory.drives);
        offered.into_iter().find(|target| target.path.as_os_str() == path)
    }
}

pub(super) async fn keep(agent: Arc<Agent>) {
    let mut link = agent.link.subscribe();
    let mut untold = true;
    let mut last_complaint = String::new();
    loop {
        let mut outcome = refresh(&agent).await.map(|changed| untold |= changed);
        if untold && let Some(online) = agent.online() {
            let telling = tell(&agent, online.client).await;
            untold = telling.is_err();
            outcome = outcome.and(telling);
        }
        let complaint = outcome.err().map(|error| format!("{error:#}")).unwrap_or_default();
        if complaint != last_complaint && !complaint.is_empty() {
            tracing::warn!("can't update the inventory: {complaint}");
        }
        last_complaint = complaint;
        untold |= tokio::time::timeout(POLL, link.changed()).await.is_ok();
    }
}

/// Takes a new reading if anything has changed, and says whether it did.
async fn refresh(agent: &Arc<Agent>) -> Result<bool> {
    let config = Config::load(&agent.state)?;
    let marker = agent.scanner.change_marker();
    let quiet = agent.census.drives.try_lock();
    let (wants_survey, config_changed) = {
        let latest = agent.census.latest.borrow();
        (quiet.is_ok() && (marker != latest.marker || latest.wants_recheck()), config != latest.config)
    };
    if !wants_survey && !config_changed {
        return Ok(false);
    }
    let worker = agent.clone();
    let reading = tokio::task::spawn_blocking(move || {
        if wants_survey {
            return Reading::take(config, marker, worker.scanner.survey(), &worker.scanner);
        }
        let Reading { marker, inventory, .. } = worker.census.latest.borrow().clone();
        Reading::take(config, marker, Survey { machine: inventory.machine, drives: inventory.drives }, &worker.scanner)
    });
    agent.census.latest.send_replace(reading.await?);
    Ok(true)
}

async fn tell(agent: &Agent, mut client: link::Client) -> Result<()> {
    let (report, digest) = {
        let latest = agent.census.latest.borrow();
        (wire::InventoryReport::from(&latest.inventory), latest.config.digest())
    };
    client.report_inventory(report).await.map_err(link::explain)?;
    // Only `target add` waits for this, and not for long.
    let _ = std::fs::write(agent.state.announced(), digest);
    Ok(())
}
