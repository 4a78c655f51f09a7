//! The tests of storage. Each kind is one module in `kinds`, made of the parts beside it:
//!
//! - a `Site` is the target, and yields the files to work on;
//! - a `Trial` runs rounds for one test, and gathers the `Evidence` from which `warnings` doubts its numbers;
//! - a `Pass` goes once through a large file, and a `Tree` through many small ones, each at a safe `Pace`;
//! - `shapes` reads cliffs, slopes and steadiness from curves.

mod evidence;
mod existing;
mod kinds;
mod meter;
mod pace;
mod pass;
mod samples;
mod shapes;
mod site;
#[cfg(test)]
mod tests;
mod timeline;
mod tree;
mod trial;
mod warnings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchfleet_proto::facts::VolumeFacts;
use benchfleet_proto::measurement::{Measurement, Status};
use benchfleet_proto::test::TestSpec;

pub(super) use kinds::{aging, copy, disk, files, fsync, stream, surface};

use super::ending::Ending;
use super::hardware::{Hardware, ThisMachine};
use super::sheet::Sheet;
use super::{Allowance, Context};
use crate::config::Target;
use site::Site;
use trial::Trial;

/// Finds the other end of a copy, or says why that folder may not be used.
pub(crate) type FindFolder<'a> = &'a dyn Fn(&str) -> Result<(PathBuf, VolumeFacts), String>;

/// What one job's storage tests may use.
pub(crate) struct Grant<'a> {
    pub(crate) target: &'a Target,
    /// The folder in which each file is noted, for `sweep_leftovers`.
    pub(crate) ledger: &'a Path,
    pub(crate) allowance: Allowance,
    pub(crate) find_folder: FindFolder<'a>,
    /// Other jobs run in step with this one, so no test may add repeats.
    pub(crate) in_step: bool,
}

pub(super) type Method<'a> = &'a dyn Fn(&mut Site, &mut Trial) -> Result<(), Ending>;

/// One job's storage. Its tests share a file, which is removed when this is dropped.
pub(super) struct Storage<'a> {
    grant: Grant<'a>,
    site: Site,
    hardware: Arc<dyn Hardware>,
}

impl<'a> Storage<'a> {
    pub(super) fn new(grant: Grant<'a>) -> Self {
        let site = Site::new(&grant.target.path, grant.target.read_only, grant.ledger);
        Self { grant, site, hardware: Arc::new(ThisMachine::default()) }
    }

    pub(super) fn run(&mut self, spec: &TestSpec, context: &Context, method: Method) -> Measurement {
        self.site.lies_on(context.conditions.volume.as_ref());
        let mut trial = Trial::new(spec, &self.grant, &self.hardware, context);
        let outcome = Ending::if_stopped(context.stop).and_then(|()| method(&mut self.site, &mut trial));
        let mut measurement = trial.measurement();
        if outcome.as_ref().is_err_and(|ending| ending.status != Status::Skipped) {
            // The file may be damaged, or on a drive that is gone.
            self.site.discard_file();
        }
        measurement.end(outcome.err());
        // A cap that is reached midway has cut the test short, not skipped it.
        if measurement.status == Status::Skipped && !measurement.metrics.is_empty() {
            measurement.status = Status::Failed;
        }
        measurement
    }
}
