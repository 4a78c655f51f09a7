//! From the tally of each repeat to the figures of a result.

use std::collections::BTreeMap;

use benchfleet_proto::measurement::{Better, Metric, Series};
use benchfleet_proto::test::disk::DiskSpec;
use benchfleet_proto::units::Unit;

use crate::workload::load::{Flow, Histogram, Tally};

const PERCENTILE_METRICS: [(&str, f64); 4] = [
    ("latency_p50_seconds", 50.0),
    ("latency_p99_seconds", 99.0),
    ("latency_p99_9_seconds", 99.9),
    ("latency_p99_99_seconds", 99.99),
];
const PERCENTILE_POINTS: [f64; 17] =
    [1.0, 5.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0, 95.0, 99.0, 99.5, 99.9, 99.95, 99.99];

/// A way to state how fast operations finish.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub(super) name: &'static str,
    pub(super) unit: Unit,
    pub(super) per_operation: f64,
}

impl Rate {
    pub(super) const OPERATIONS: Self = Self { name: "iops", unit: Unit::OperationsPerSecond, per_operation: 1.0 };

    fn bytes(spec: &DiskSpec) -> Self {
        Self { name: "bytes_per_second", unit: Unit::BytesPerSecond, per_operation: spec.block.0 as f64 }
    }

    pub(super) fn headline_of(spec: &DiskSpec) -> Self {
        if spec.pattern.is_random() { Self::OPERATIONS } else { Self::bytes(spec) }
    }
}

/// One sample of each metric for each repeat.
#[derive(Default)]
pub(super) struct Samples {
    by_name: BTreeMap<String, (Unit, Better, Vec<f64>)>,
    operations: u64,
    latencies: Histogram,
}

impl Samples {
    pub(super) fn is_empty(&self) -> bool {
        self.operations == 0
    }

    /// The tally must hold at least one operation.
    pub(super) fn add(&mut self, spec: &DiskSpec, tally: &Tally) {
        self.add_flow("", spec, tally.both(), tally);
        if spec.pattern.is_mixed() {
            self.add_flow("read_", spec, tally.reads, tally);
            self.add_flow("write_", spec, tally.writes, tally);
        }
        for (name, percent) in PERCENTILE_METRICS {
            self.add_time(name.to_owned(), tally.latencies.percentile(percent));
        }
        // Where the CPU clock moves in coarse steps, a short repeat may see none.
        let cpu = (!tally.cpu.is_zero()).then(|| tally.cpu.as_secs_f64() / tally.both().operations as f64);
        self.add_time("cpu_per_operation_seconds".to_owned(), cpu);
        self.operations += tally.both().operations;
        self.latencies.add(&tally.latencies);
    }

    fn add_flow(&mut self, prefix: &str, spec: &DiskSpec, flow: Flow, tally: &Tally) {
        let operations = flow.operations as f64;
        for rate in [Rate::OPERATIONS, Rate::bytes(spec)] {
            let sample = operations * rate.per_operation / tally.elapsed.as_secs_f64();
            self.push(format!("{prefix}{}", rate.name), rate.unit, Better::Higher, sample);
        }
        let mean = (flow.operations > 0).then(|| flow.nanoseconds as f64 / 1e9 / operations);
        self.add_time(format!("{prefix}latency_mean_seconds"), mean);
    }

    fn add_time(&mut self, name: String, seconds: Option<f64>) {
        if let Some(seconds) = seconds {
            self.push(name, Unit::Seconds, Better::Lower, seconds);
        }
    }

    fn push(&mut self, name: String, unit: Unit, better: Better, sample: f64) {
        self.by_name.entry(name).or_insert((unit, better, Vec::new())).2.push(sample);
    }

    pub(super) fn metrics(&self) -> BTreeMap<String, Metric> {
        let mut metrics = BTreeMap::new();
        for (name, (unit, better, samples)) in &self.by_name {
            metrics.extend(Metric::of_repeats(samples.clone(), *unit, *better).map(|metric| (name.clone(), metric)));
        }
        if !self.is_empty() {
            metrics.insert("operations".to_owned(), Metric::single(self.operations as f64, Unit::Number, None));
        }
        metrics
    }

    /// Over the operations of all repeats together.
    pub(super) fn latency_series(&self) -> Option<Series> {
        let point = |percent: &f64| Some([*percent, self.latencies.percentile(*percent)?]);
        let points = PERCENTILE_POINTS.iter().map(point).collect::<Option<_>>()?;
        Some(Series { name: "latency_percentiles".to_owned(), x_unit: Unit::Percent, y_unit: Unit::Seconds, points })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use benchfleet_proto::test::disk::Pattern;

    use super::*;
    use crate::workload::engine::Direction;

    fn two_seconds_of(reads: u32, writes: u32) -> Tally {
        let mut tally = Tally { elapsed: Duration::from_secs(2), ..Tally::default() };
        (0..reads).for_each(|_| tally.record(Direction::Read, 1_000_000_000));
        (0..writes).for_each(|_| tally.record(Direction::Write, 2_000_000_000));
        tally
    }

    fn metrics_of(pattern: Pattern, tallies: &[Tally]) -> BTreeMap<String, Metric> {
        let mut samples = Samples::default();
        for tally in tallies {
            samples.add(&DiskSpec::with_defaults(pattern), tally);
        }
        samples.metrics()
    }

    #[test]
    fn a_rate_is_the_median_of_the_repeats_and_operations_their_total() {
        let metrics = metrics_of(Pattern::RandRead, &[100, 900, 200].map(|reads| two_seconds_of(reads, 0)));
        assert_eq!((metrics["iops"].value, metrics["iops"].best), (100.0, Some(450.0)));
        assert_eq!(metrics["bytes_per_second"].value, 409_600.0);
        assert_eq!(metrics["operations"].value, 1200.0);
        assert!(!metrics.contains_key("read_iops"));
    }

    #[test]
    fn a_mix_is_also_told_by_direction() {
        let metrics = metrics_of(Pattern::RandRw, &[two_seconds_of(30, 10)]);
        let values = ["read_iops", "write_iops", "write_latency_mean_seconds", "latency_mean_seconds"];
        assert_eq!(values.map(|name| metrics[name].value), [15.0, 5.0, 2.0, 1.25]);
    }

    #[test]
    fn what_was_not_seen_is_absent_rather_than_zero() {
        let metrics = metrics_of(Pattern::RandRw, &[two_seconds_of(30, 0)]);
        assert!(!metrics.contains_key("write_latency_mean_seconds"));
        assert!(!metrics.contains_key("cpu_per_operation_seconds"));
    }
}
