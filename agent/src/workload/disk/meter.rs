//! Turns a crew's ticks into progress for whoever watches.

use std::time::Duration;

use benchfleet_proto::test::disk::DiskSpec;
use benchfleet_proto::units::{Bytes, Unit};

use super::metrics::Rate;
use crate::workload::load::{Load, Tick};
use crate::workload::{Observer, Progress};

/// Short rounds tick more often than anyone wants to hear.
const LEAST_GAP: Duration = Duration::from_millis(400);

pub(super) struct Meter<'a> {
    spec: &'a DiskSpec,
    observer: &'a dyn Observer,
    phase: &'static str,
    /// Of the warm-up and the repeats so far.
    elapsed: Duration,
    /// In this phase.
    operations: u64,
    unreported: Tick,
}

impl<'a> Meter<'a> {
    pub(super) fn new(spec: &'a DiskSpec, observer: &'a dyn Observer) -> Self {
        Self { spec, observer, phase: "", elapsed: Duration::ZERO, operations: 0, unreported: Tick::default() }
    }

    /// A tick of a pass over the whole file, which is no part of the test's length.
    pub(super) fn preparing(&mut self, phase: &'static str, load: &Load, tick: Tick) {
        if let Some(recent) = self.due(phase, tick) {
            let rate = Unit::BytesPerSecond.show(recent.operations_per_second() * load.block.0 as f64);
            let (done, all) = (Bytes(self.operations * load.block.0), Bytes(load.blocks * load.block.0));
            self.report(format!("{done} of {all}, {rate}"));
        }
    }

    pub(super) fn running(&mut self, phase: &'static str, tick: Tick) {
        self.elapsed += tick.length;
        if let Some(recent) = self.due(phase, tick) {
            let rate = Rate::headline_of(self.spec);
            self.report(rate.unit.show(recent.operations_per_second() * rate.per_operation));
        }
    }

    /// What happened since the last report, if it is time for another.
    fn due(&mut self, phase: &'static str, tick: Tick) -> Option<Tick> {
        let is_new = phase != self.phase;
        if is_new {
            (self.phase, self.operations, self.unreported) = (phase, 0, Tick::default());
        }
        self.operations += tick.operations;
        self.unreported = self.unreported.plus(tick);
        (is_new || self.unreported.length >= LEAST_GAP).then(|| std::mem::take(&mut self.unreported))
    }

    fn report(&self, reading: String) {
        let fraction = self.elapsed.div_duration_f64(self.spec.length()).min(1.0);
        self.observer.progress(Progress { phase: self.phase, fraction, reading });
    }
}
