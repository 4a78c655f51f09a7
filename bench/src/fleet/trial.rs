//! One controller with its crowd of agents, and each thing that is timed on them.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use benchfleet_proto::limits::HEARTBEAT;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::units::Bytes;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::crowd::{self, Stage};
use crate::process;
use crate::rig::{self, Controller, Database};

const SINGLE_RUNS: usize = 300;

pub(super) struct Trial {
    size: usize,
    stage: Arc<Stage>,
    _agents: Runtime,
    pub(super) controller: Controller,
    pub(super) database: Database,
}

/// One job on every machine.
pub(super) struct Round {
    /// From the request until the last agent had its job.
    pub(super) dispatch: Duration,
    pub(super) results: usize,
    /// From the first result that was sent until the last was acknowledged.
    pub(super) intake: Duration,
    /// The controller's, during the intake.
    pub(super) cpu: Duration,
}

impl Round {
    /// Results a second.
    pub(super) fn rate(&self) -> f64 {
        self.results as f64 / self.intake.as_secs_f64()
    }
}

/// Shares of one core.
pub(super) struct Idling {
    pub(super) controller: f64,
    /// `None` unless it is a Postgres on this machine.
    pub(super) server: Option<f64>,
}

impl Trial {
    pub(super) fn start(options: &rig::Options, folder: &Path, sample: &TestResult, size: usize) -> Result<Self> {
        let mut database = Database::create(options.postgres.as_deref(), &folder.join("fleet.db"))?;
        let mut controller = Controller::new(&options.binary("benchfleet")?, folder.join("controller"), &database.url)?;
        controller.start()?;
        let authority = database.text("SELECT value FROM settings WHERE name = 'authority_certificate'")?;
        let stage = Arc::new(Stage::new(controller.agent_address, &authority, sample.clone())?);
        let agents = crowd::gather(&stage, &controller.invite(size)?.parse()?, size)?;
        Ok(Self { size, stage, _agents: agents, controller, database })
    }

    fn run(&self, tests: usize, settings: Value) -> Result<()> {
        self.controller.post("runs", &rig::draft(&rig::suite(tests, Duration::from_secs(5), 3), settings)).map(drop)
    }

    /// Starts a job everywhere, lets none finish yet, and returns how long that took.
    fn dispatch(&self, tests: usize) -> Result<Duration> {
        let (stage, start) = (&self.stage, Instant::now());
        let started = stage.started.count();
        stage.may_finish.send_replace(false);
        self.run(tests, json!({}))?;
        Ok(stage.reach(&stage.started, started + self.size)? - start)
    }

    pub(super) fn round(&self, tests: usize) -> Result<Round> {
        let (stage, results) = (&self.stage, tests * self.size);
        let (stored, rested) = (stage.stored.count(), stage.rested.count());
        let dispatch = self.dispatch(tests)?;
        let (start, cpu_before) = (Instant::now(), self.cpu()?);
        stage.may_finish.send_replace(true);
        let intake = stage.reach(&stage.stored, stored + results)? - start;
        let cpu = self.cpu()?.saturating_sub(cpu_before);
        stage.reach(&stage.rested, rested + self.size)?;
        self.settle()?;
        Ok(Round { dispatch, results, intake, cpu })
    }

    /// Returns once the controller's analysis has taken in every result.
    fn settle(&self) -> Result<()> {
        self.controller.latest::<Value>("findings?limit=1").map(drop)
    }

    /// From a request for one machine until its agent has the job, the shortest first.
    pub(super) fn single_runs(&self) -> Result<Vec<Duration>> {
        let (stage, mut delays) = (&self.stage, Vec::new());
        for _ in 0..SINGLE_RUNS {
            let (started, rested, start) = (stage.started.count(), stage.rested.count(), Instant::now());
            self.run(1, json!({ "on": [crowd::name(fastrand::usize(..self.size))] }))?;
            delays.push(stage.reach(&stage.started, started + 1)? - start);
            stage.reach(&stage.rested, rested + 1)?;
        }
        delays.sort();
        Ok(delays)
    }

    /// From a campaign's due time until its agent has the job: the scheduler's tick, seen from outside. It is the
    /// median of three.
    pub(super) fn lateness(&self) -> Result<Duration> {
        let (stage, now, clock) = (&self.stage, Timestamp::now(), Instant::now());
        // A new campaign makes every agent fetch a plan, which must be over before the first is due.
        let times = [12, 13, 14].map(|seconds| Timestamp::from((now.millis() / 1000 + seconds) * 1000));
        let (mut started, mut delays) = (stage.started.count(), Vec::new());
        for due in times {
            let settings = json!({ "on": [crowd::name(0)], "schedule": format!("at {due}") });
            let mut draft = rig::draft(&rig::suite(1, Duration::from_secs(5), 3), settings);
            draft["name"] = due.to_string().into();
            self.controller.post("campaigns", &draft)?;
        }
        for due in times {
            thread::sleep(due.since(Timestamp::now()));
            started += 1;
            delays.push(stage.reach(&stage.started, started)? - (clock + due.since(now)));
        }
        delays.sort();
        Ok(delays[1])
    }

    /// Over one period of the heartbeats.
    pub(super) fn idle(&mut self) -> Result<Idling> {
        let mut servers = Vec::new();
        if self.database.is_postgres() {
            let query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()";
            servers = self.database.numbers(query)?;
        }
        let server_cpu = || servers.iter().map(|id| process::cpu_time(u32::try_from(*id).ok()?)).sum::<Option<_>>();
        let (controller_before, server_before) = (self.cpu()?, server_cpu().filter(|_| !servers.is_empty()));
        thread::sleep(HEARTBEAT);
        let share = |before: Duration, after: Duration| after.saturating_sub(before).div_duration_f64(HEARTBEAT);
        let server = server_before.zip(server_cpu()).map(|(before, after)| share(before, after));
        Ok(Idling { controller: share(controller_before, self.cpu()?), server })
    }

    /// Kills the controller amid a round's results, and returns how long it then took until all were back.
    pub(super) fn restart(&mut self) -> Result<Duration> {
        const TESTS: usize = 2;
        let (stage, expected) = (&self.stage, self.database.count("results")? + TESTS * self.size);
        let (connected, stored, rested) = (stage.connected.count(), stage.stored.count(), stage.rested.count());
        self.dispatch(TESTS)?;
        stage.may_finish.send_replace(true);
        stage.reach(&stage.stored, stored + 1)?;
        let start = Instant::now();
        self.controller.kill()?;
        self.controller.start()?;
        let all_back = stage.reach(&stage.connected, connected + self.size)? - start;
        stage.reach(&stage.stored, stored + TESTS * self.size)?;
        stage.reach(&stage.rested, rested + self.size)?;
        let database = &mut self.database;
        rig::wait_until("every job is ok", || Ok(database.count("jobs WHERE status <> 'ok'")? == 0))?;
        let found = database.count("results")?;
        ensure!(found == expected, "there are {found} results after the restart, not {expected}");
        self.settle()?;
        Ok(all_back)
    }

    /// The controller's resident memory.
    pub(super) fn memory(&self) -> Result<Bytes> {
        process::memory(self.controller.process_id()?, "VmRSS").context("the controller has ended")
    }

    fn cpu(&self) -> Result<Duration> {
        process::cpu_time(self.controller.process_id()?).context("the controller has ended")
    }
}
