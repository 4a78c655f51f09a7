//! `bench`: runs a suite here and now, with no controller.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use benchfleet_proto::ids::JobId;
use benchfleet_proto::job::{AssignedTest, Assignment, Report};
use benchfleet_proto::measurement::Status;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::suite::{Source, Suite};
use benchfleet_proto::test::TargetUse;
use benchfleet_proto::units::show_duration;
use benchfleet_proto::{names, program, table};
use clap::Args;
use prost::Message;

use crate::clock::Clock;
use crate::config::{Config, Target};
use crate::inventory::Scanner;
use crate::job::{Job, Witness};
use crate::permits::Permits;
use crate::state::StateDir;
use crate::targets;
use crate::testament::Testament;
use crate::workload::{self, Premises, Progress, Stop};

#[derive(Args)]
pub(super) struct Bench {
    /// A built-in suite, such as `quick` or `classic`, or a TOML file
    suite: String,
    /// A folder on the drive to test, or a device or file to read [default: a folder of the agent's own]
    #[arg(long, value_name = "PATH")]
    target: Option<PathBuf>,
    /// Read the hardware from this folder, for tests
    #[arg(long, hide = true)]
    sysroot: Option<PathBuf>,
    /// A tag for each result, such as defragmented=yes
    #[arg(long = "tag", value_name = "KEY=VALUE", value_parser = names::parse_pair)]
    tags: Vec<(String, String)>,
    /// A note for each result
    #[arg(long)]
    note: Option<String>,
}

impl Bench {
    pub(super) async fn run(self, state: StateDir, json: bool) -> Result<ExitCode> {
        let suite = Source::find(&self.suite)?.suite()?;
        let tags = self.tags.into_iter().collect();
        names::check_pairs(&tags)?;
        names::check_text("a note", self.note.as_deref().unwrap_or_default())?;
        let config = Config::load(&state)?;
        let scanner = super::scanner(self.sysroot.as_deref());
        // What only a helper program can tell of a drive is learnt now, before anything is measured.
        scanner.survey();
        state.create()?;
        workload::sweep_leftovers(&state.ledger());
        let target = match &self.target {
            Some(path) => Some(targets::for_one_run(path, &config, &scanner)?),
            None if suite.tests.iter().all(|test| test.spec.needs().target == TargetUse::None) => None,
            None => Some(targets::own(&state, &scanner)?),
        };
        announce(&suite, target.as_ref(), &scanner);
        let permits = Permits { config, config_file: state.config(), by_owner: true };
        let premises =
            Premises { permits, home: std::env::current_dir()?, routes: state.routes(), gauge: Some(scanner.gauge()) };

        let stop = Stop::default();
        let (signal, stopper) = (program::stop_requested()?, stop.clone());
        tokio::spawn(async move {
            signal.await;
            stopper.raise(Status::Cancelled, "stopped by the user");
        });
        let (status, mut results) =
            tokio::task::spawn_blocking(move || measure(suite, target, premises, &scanner, &state, &stop)).await?;
        for result in &mut results {
            (result.tags, result.note) = (tags.clone(), self.note.clone());
        }
        if json {
            program::print_json(&results)?;
        } else {
            program::print(table::results(&results))?;
        }
        Ok(if status == Status::Ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn announce(suite: &Suite, target: Option<&Target>, scanner: &Scanner) {
    let mut line = format!("Running {}", suite.name);
    if !suite.length().is_zero() {
        line += &format!(" (about {})", show_duration(suite.length()));
    }
    if let Some((facts, drive)) = target.map(|target| targets::inspect(target, scanner)) {
        line += &format!(" in {}", super::target::describe(&facts, drive.as_ref()));
    }
    program::say(line);
}

fn measure(
    suite: Suite,
    target: Option<Target>,
    premises: Premises,
    scanner: &Scanner,
    state: &StateDir,
    stop: &Stop,
) -> (Status, Vec<TestResult>) {
    let assignment = Assignment {
        job: JobId::generate(),
        attempt: 1,
        target: target.as_ref().map(|target| target.path.display().to_string()),
        drive_fingerprint: None,
        shared: false,
        together: false,
        tests: (0..).zip(suite.tests).map(|(index, test)| AssignedTest::new(index, test)).collect(),
    };
    let console = Console {
        tests: assignment.tests.len(),
        results: Mutex::default(),
        testament: state.last_bench(),
        has_testament: false.into(),
    };
    let job = Job { assignment: &assignment, target, premises, scanner, clock: &Clock::new(), stop, witness: &console };
    let end = job.run(state);
    (end.status, console.results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

struct Console {
    tests: usize,
    results: Mutex<Vec<TestResult>>,
    testament: PathBuf,
    has_testament: AtomicBool,
}

impl Console {
    fn heading(&self, test: &AssignedTest) -> String {
        format!("[{}/{}] {}", test.index + 1, self.tests, test.describe().title())
    }
}

/// Replaces the line that the cursor is on. A log file gets none of these.
fn overwrite_line(text: &str) {
    const WIDTH: usize = 79;
    let mut terminal = std::io::stderr();
    if terminal.is_terminal() {
        let _ = write!(terminal, "{text:WIDTH$.WIDTH$}\r");
    }
}

impl Witness for Console {
    fn unfinished(&self, testament: Testament) {
        if testament.expects_death() {
            self.has_testament.store(true, Ordering::Relaxed);
            if let Err(error) = program::write_private(&self.testament, &testament.encode_to_vec()) {
                program::say(format_args!("can't write {}: {error}", self.testament.display()));
            }
        }
    }

    fn ready(&self, _: &AssignedTest) {}

    fn meet_peer(&self, _: &AssignedTest) -> Result<benchfleet_proto::wire::Meeting, String> {
        Err(workload::NO_CONTROLLER.to_owned())
    }

    fn progress(&self, test: &AssignedTest, Progress { phase, fraction, reading }: Progress) {
        overwrite_line(&format!("{}: {phase} {:.0}% {reading}", self.heading(test), fraction * 100.0));
    }

    fn finished(&self, report: Report) {
        if self.has_testament.swap(false, Ordering::Relaxed) {
            let _ = std::fs::remove_file(&self.testament);
        }
        let heading = self.heading(&report.test);
        let machine = report.conditions.machine.hostname.clone();
        let result = TestResult::standalone(report, machine);
        overwrite_line("");
        program::say(format_args!("{heading}: {}", result.outcome()));
        self.results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    }
}
