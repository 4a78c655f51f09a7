//! Makes up results.

use benchfleet_analysis::compare::Filter;
use benchfleet_analysis::findings::{Analysis, Finding};
use benchfleet_analysis::{Evidence, Factor};
use benchfleet_proto::facts::Conditions;
use benchfleet_proto::ids::ResultId;
use benchfleet_proto::measurement::{Better, Measurement, Metric, Warning, WarningCode};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::test::TestSpec;
use benchfleet_proto::test::disk::{DiskSpec, Pattern};
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::units::Unit;

/// The results of one run.
pub(crate) struct Run(pub Vec<TestResult>);

/// The figures are random read and write in IOPS, then sequential read and write in MB/s, or the first of those.
pub(crate) fn run(machine: &str, drive: &str, interface: &str, figures: &[f64]) -> Run {
    let patterns = [Pattern::RandRead, Pattern::RandWrite, Pattern::Read, Pattern::Write];
    let results = patterns.into_iter().zip(figures).map(|(pattern, figure)| {
        let (name, unit, scale) = match pattern.is_random() {
            true => ("iops", Unit::OperationsPerSecond, 1.0),
            false => ("bytes_per_second", Unit::BytesPerSecond, 1e6),
        };
        let metrics = [(name.to_owned(), Metric::single(figure * scale, unit, Some(Better::Higher)))].into();
        TestResult {
            id: ResultId::generate(),
            machine: Some(machine.to_owned()),
            drive: Some(drive.to_owned()),
            interface: Some(interface.to_owned()),
            enclosure: None,
            target: None,
            test: TestSpec::Disk(DiskSpec::with_defaults(pattern)).describe(),
            source: "benchfleet".to_owned(),
            tags: [].into(),
            note: None,
            excluded: false,
            started_at: None,
            finished_at: None,
            measurement: Measurement { metrics, ..Measurement::default() },
            conditions: Conditions::default(),
            machine_id: None,
            drive_id: None,
            campaign_id: None,
            job_id: None,
        }
    });
    Run(results.collect())
}

pub(crate) fn day(number: i64) -> Timestamp {
    const NEW_YEAR_2026: i64 = 1_767_225_600_000;
    Timestamp::from(NEW_YEAR_2026 + number * 86_400_000)
}

impl Run {
    pub(crate) fn with(mut self, change: impl FnMut(&mut TestResult)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    pub(crate) fn tag(self, key: &str, value: &str) -> Self {
        self.with(|result| result.tags.extend([(key.to_owned(), value.to_owned())]))
    }

    pub(crate) fn system(self, os: &str, cpu: &str) -> Self {
        self.with(|result| {
            result.conditions.machine.os = Some(os.to_owned());
            result.conditions.machine.cpu = Some(cpu.to_owned());
        })
    }

    pub(crate) fn kernel(self, kernel: &str) -> Self {
        self.with(|result| result.conditions.machine.kernel = Some(kernel.to_owned()))
    }

    pub(crate) fn on_day(self, number: i64) -> Self {
        self.with(|result| result.started_at = Some(day(number)))
    }

    pub(crate) fn give_or_take(self, share: f64) -> Self {
        self.with(|result| {
            for metric in result.measurement.metrics.values_mut() {
                (metric.low, metric.high) = (Some(metric.value * (1.0 - share)), Some(metric.value * (1.0 + share)));
            }
        })
    }

    pub(crate) fn warned(self, code: WarningCode) -> Self {
        self.with(|result| result.measurement.warnings.push(Warning { code, message: String::new(), remedy: None }))
    }
}

pub(crate) fn evidence(runs: impl IntoIterator<Item = Run>) -> Evidence {
    let results: Vec<TestResult> = runs.into_iter().flat_map(|run| run.0).collect();
    Evidence::of_results(&results)
}

pub(crate) fn findings(runs: impl IntoIterator<Item = Run>, factor: &str) -> Vec<Finding> {
    let analysis = Analysis::from(evidence(runs));
    let all = analysis.findings(&Filter::default());
    all.into_iter().filter(|finding| finding.factor == Factor::from(factor)).cloned().collect()
}

pub(crate) fn the_finding(runs: impl IntoIterator<Item = Run>, factor: &str) -> Finding {
    let mut found = findings(runs, factor);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

pub(crate) fn names(factors: &[Factor]) -> Vec<String> {
    factors.iter().map(Factor::to_string).collect()
}
