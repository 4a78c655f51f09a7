//! Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt;

use benchfleet_proto::measurement::{Status, WarningCode};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;

/// For each gauge, the value under each set of labels.
#[derive(Default)]
pub struct Gauges(BTreeMap<String, BTreeMap<String, f64>>);

impl Gauges {
    /// The first value for a series stays, since Prometheus refuses a second.
    pub fn set(&mut self, name: &str, labels: &[(&str, &str)], value: f64) {
        let labels: Vec<String> = labels.iter().map(|(name, value)| format!("{name}=\"{}\"", escaped(value))).collect();
        self.0.entry(name.to_owned()).or_default().entry(labels.join(",")).or_insert(value);
    }

    pub fn set_time(&mut self, name: &str, labels: &[(&str, &str)], time: Timestamp) {
        self.set(name, labels, time.millis() as f64 / 1e3);
    }

    /// Adds the headline metrics of a result that may be ranked. Add the latest first.
    pub fn add_result(&mut self, result: &TestResult) {
        let measurement = &result.measurement;
        if measurement.status != Status::Ok || result.excluded || measurement.warning(WarningCode::Cached).is_some() {
            return;
        }
        let test = result.test.title();
        let labels = [
            ("machine", result.machine.as_deref().unwrap_or_default()),
            ("drive", result.drive.as_deref().unwrap_or_default()),
            ("interface", result.interface.as_deref().unwrap_or_default()),
            ("source", &result.source),
            ("test", &test),
        ];
        for name in result.test.headlines() {
            if let Some(metric) = measurement.metrics.get(*name) {
                self.set(&format!("benchfleet_result_{name}"), &labels, metric.value);
            }
        }
        if let Some(time) = result.started_at {
            self.set_time("benchfleet_result_timestamp_seconds", &labels, time);
        }
    }
}

fn escaped(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n")
}

impl fmt::Display for Gauges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, series) in &self.0 {
            writeln!(out, "# TYPE {name} gauge")?;
            series.iter().try_for_each(|(labels, value)| writeln!(out, "{name}{{{labels}}} {value}"))?;
        }
        Ok(())
    }
}
