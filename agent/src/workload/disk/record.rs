//! All that is known of a test so far. It can be told as a measurement at any moment.

use std::collections::BTreeMap;
use std::time::Duration;

use benchfleet_proto::facts::Conditions;
use benchfleet_proto::measurement::{Measurement, Scalar};
use benchfleet_proto::test::disk::DiskSpec;

use super::metrics::{Rate, Samples};
use super::site::FileFacts;
use super::timeline::Timeline;
use super::warnings;
use crate::workload::engine::EngineName;
use crate::workload::load::Tally;
use crate::workload::system::Traffic;

pub(super) struct Record<'a> {
    pub(super) spec: &'a DiskSpec,
    pub(super) file: Option<FileFacts>,
    pub(super) engine: Option<EngineName>,
    /// Preparation and warm-up included.
    pub(super) bytes_written: u64,
    pub(super) timeline: Timeline,
    /// Over the repeats for which the drive's counters could be read.
    pub(super) traffic: Option<CheckedTraffic>,
    samples: Samples,
    timed: Duration,
    latency_nanoseconds: u128,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CheckedTraffic {
    pub(super) asked: Traffic,
    /// By the kernel's count, which includes what other programs moved.
    pub(super) at_drive: Traffic,
}

impl<'a> Record<'a> {
    pub(super) fn new(spec: &'a DiskSpec) -> Self {
        Self {
            spec,
            file: None,
            engine: None,
            bytes_written: 0,
            timeline: Timeline::default(),
            traffic: None,
            samples: Samples::default(),
            timed: Duration::ZERO,
            latency_nanoseconds: 0,
        }
    }

    pub(super) fn has_repeats(&self) -> bool {
        !self.samples.is_empty()
    }

    pub(super) fn count_writes(&mut self, tally: &Tally) {
        self.bytes_written += tally.writes.operations * self.spec.block.0;
    }

    pub(super) fn add_repeat(&mut self, tally: &Tally, at_drive: Option<Traffic>) {
        if tally.both().operations == 0 {
            return;
        }
        self.samples.add(self.spec, tally);
        self.timed += tally.elapsed;
        self.latency_nanoseconds += tally.both().nanoseconds;
        if let Some(at_drive) = at_drive {
            let block = self.spec.block.0;
            let asked = Traffic { read: tally.reads.operations * block, written: tally.writes.operations * block };
            let sum = self.traffic.get_or_insert_default();
            *sum = CheckedTraffic { asked: sum.asked.plus(asked), at_drive: sum.at_drive.plus(at_drive) };
        }
    }

    pub(super) fn measurement(&self, conditions: &Conditions) -> Measurement {
        let series = [self.timeline.series(Rate::headline_of(self.spec)), self.samples.latency_series()];
        Measurement {
            metrics: self.samples.metrics(),
            warnings: warnings::all(self, conditions),
            details: self.details(),
            series: series.into_iter().flatten().collect(),
            ..Measurement::default()
        }
    }

    /// The mean number of requests in flight for each thread, which by Little's law is their summed latency over the time.
    fn queue_depth_reached(&self) -> Option<u64> {
        let in_flight = self.latency_nanoseconds as f64 / self.timed.as_nanos() as f64;
        self.has_repeats().then(|| (in_flight / f64::from(self.spec.threads)).round().max(1.0) as u64)
    }

    fn details(&self) -> BTreeMap<String, Scalar> {
        let details = [
            ("engine", self.engine.map(|engine| Scalar::Text(engine.to_string()))),
            ("queue_depth_reached", self.queue_depth_reached().map(Scalar::Count)),
            ("file_bytes", self.file.map(|file| Scalar::Count(file.size.0))),
            ("bytes_written", Some(Scalar::Count(self.bytes_written))),
            ("drive_bytes_read", self.traffic.map(|traffic| Scalar::Count(traffic.at_drive.read))),
            ("drive_bytes_written", self.traffic.map(|traffic| Scalar::Count(traffic.at_drive.written))),
        ];
        details.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}
