//! CSV: a row for each result, with figures in base units.

use std::io::{self, Write};

use benchfleet_proto::result::TestResult;

use super::{joined, never_a_formula, tags, warnings};

type Column = (&'static str, fn(&TestResult) -> Option<String>);

const DESCRIPTIONS: &[Column] = &[
    ("date", |result| result.started_at.map(String::from)),
    ("machine", |result| result.machine.clone()),
    ("drive", |result| result.drive.clone()),
    ("interface", |result| result.interface.clone()),
    ("target", |result| result.target.clone()),
    ("os", |result| result.conditions.machine.os.clone()),
    ("kernel", |result| result.conditions.machine.kernel.clone()),
    ("cpu", |result| result.conditions.machine.cpu.clone()),
    ("chipset", |result| result.conditions.machine.chipset.clone()),
    ("filesystem", |result| result.conditions.volume.as_ref()?.filesystem.clone()),
    ("firmware", |result| result.conditions.drive.as_ref()?.firmware.clone()),
    ("source", |result| Some(result.source.clone())),
    ("status", |result| Some(result.measurement.status.to_string())),
    ("warnings", |result| Some(joined(warnings(result)))),
    ("tags", |result| Some(joined(tags(result)))),
    ("note", |result| result.note.clone()),
    ("kind", |result| Some(result.test.kind.clone())),
    ("test", |result| Some(result.test.title())),
];

const PARAMETERS: &[&str] = &["pattern", "block", "queue_depth", "threads", "read_percent", "cache"];

/// Any other metric goes into one last column.
const METRICS: &[&str] = &[
    "iops",
    "bytes_per_second",
    "latency_mean_seconds",
    "latency_p50_seconds",
    "latency_p99_seconds",
    "bits_per_second",
    "round_trip_seconds",
    "wall_seconds",
];

pub(super) fn write_headings(out: &mut impl Write) -> io::Result<()> {
    let names = DESCRIPTIONS.iter().map(|(name, _)| name).chain(PARAMETERS).chain(METRICS).chain(&["other_metrics"]);
    write_cells(names, out)
}

pub(super) fn write_row(result: &TestResult, out: &mut impl Write) -> io::Result<()> {
    let metrics = &result.measurement.metrics;
    let descriptions = DESCRIPTIONS.iter().map(|(_, describe)| describe(result));
    let parameters = PARAMETERS.iter().map(|name| result.test.parameters.get(*name).map(ToString::to_string));
    let figures = METRICS.iter().map(|name| metrics.get(*name).map(|metric| metric.value.to_string()));
    let others = metrics.iter().filter(|(name, _)| !METRICS.contains(&name.as_str()));
    let others = joined(others.map(|(name, metric)| format!("{name}={}", metric.value)));
    write_cells(descriptions.chain(parameters).chain(figures).chain([Some(others)]).map(Option::unwrap_or_default), out)
}

pub(super) fn write_cells(cells: impl IntoIterator<Item = impl AsRef<str>>, out: &mut impl Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    for cell in cells {
        writer.write_field(never_a_formula(cell.as_ref()).as_bytes())?;
    }
    writer.write_record(None::<&[u8]>)?;
    writer.flush()
}
