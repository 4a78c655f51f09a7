//! Runs tests. Nothing here is async: a test blocks its caller, and measures on threads of its own.

mod stop;

use std::path::{Path, PathBuf};

use benchfleet_proto::facts::Conditions;
use benchfleet_proto::measurement::{Measurement, Status};
use benchfleet_proto::test::TestSpec;

pub(crate) use stop::Stop;

/// How far a test has come.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Progress {
    pub(crate) phase: &'static str,
    /// Of the whole test, from 0 to 1.
    pub(crate) fraction: f64,
    /// The latest figure, in words.
    pub(crate) reading: String,
}

/// Follows a test. No call comes from the timed loop, so any of them may be slow.
pub(crate) trait Observer: Sync {
    /// Called once, after preparation and right before the warm-up. It may block, to start several tests together.
    fn ready(&self);

    /// Called about twice a second.
    fn progress(&self, progress: Progress);

    /// Called between repeats, with what should survive a crash.
    fn checkpoint(&self, so_far: &Measurement);
}

/// What a test needs to know of its surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) conditions: &'a Conditions,
    pub(crate) stop: &'a Stop,
    pub(crate) observer: &'a dyn Observer,
}

/// Where one job's tests run. They share its files, which it removes when it is dropped.
pub(crate) struct Workbench {
    target: Option<PathBuf>,
    ledger: PathBuf,
}

impl Workbench {
    pub(crate) fn new(target: Option<&Path>, ledger: &Path) -> Self {
        Self { target: target.map(Path::to_owned), ledger: ledger.to_owned() }
    }

    pub(crate) fn run(&mut self, _spec: &TestSpec, _context: &Context) -> Measurement {
        Measurement::ended(Status::Skipped, "this build has no disk workload")
    }
}

/// Removes the files of runs that crashed.
pub(crate) fn sweep_leftovers(_ledger: &Path) {}
