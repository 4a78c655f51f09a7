//! One test, run by `benchfleet-agent bench`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use benchfleet_proto::measurement::{Scalar, WarningCode};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::test::TestSpec;
use benchfleet_proto::test::disk::DiskSpec;

use super::Reading;
use crate::process;

pub(super) fn run(agent: &Path, spec: &DiskSpec, folder: &Path) -> Result<Reading> {
    let suite = folder.join("suite.toml");
    fs::write(&suite, suite_of(spec))?;
    let mut command = Command::new(agent);
    command.arg("bench").arg(suite).arg("--target").arg(folder).arg("--state-dir").arg(folder.join("state"));
    let finished = process::run(command.arg("--json"))?;
    let [result]: [TestResult; 1] = serde_json::from_slice(&finished.stdout)?;
    let measurement = result.measurement;
    ensure!(measurement.warning(WarningCode::Cached).is_none(), "a cache answered; name a folder on a real drive");
    let value = |name: &str| measurement.metrics.get(name).map(|metric| metric.value).context(format!("no {name}"));
    Ok(Reading {
        iops: value("iops")?,
        cpu_seconds: value("cpu_per_operation_seconds")?,
        p50_seconds: value("latency_p50_seconds")?,
        p99_seconds: value("latency_p99_seconds")?,
        peak_memory: finished.peak_memory,
    })
}

fn suite_of(spec: &DiskSpec) -> String {
    let mut suite = "name = \"bench\"\n[[test]]\nkind = \"disk\"\n".to_owned();
    for (key, value) in TestSpec::Disk(spec.clone()).describe().parameters {
        suite += &match (key.as_str(), value) {
            ("warmup" | "duration", seconds) => format!("{key} = \"{seconds}s\"\n"),
            (_, Scalar::Text(word)) => format!("{key} = \"{word}\"\n"),
            (_, number) => format!("{key} = {number}\n"),
        };
    }
    suite
}
