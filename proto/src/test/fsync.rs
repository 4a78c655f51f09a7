//! The `fsync` test: how long a small write takes to become durable.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::disk::{DiskSpec, Pattern};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, Test, TestSpec};
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

pub(super) const KIND: Kind = Kind {
    name: "fsync",
    summary: "How long a small write takes to become durable, as a database's commit does.",
    keys: &[
        Key::new("block", Takes::Size, "4k"),
        Key::new("size", Takes::Size, "64m, of the test file"),
        Key::new("duration", Takes::Duration, "3s, for each repeat"),
        Key::new("repeat", Takes::Count, "3"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["block"],
        usual: &[],
        variants: &[],
        title,
        headlines: |_| &["latency_mean_seconds", "iops", "latency_p50_seconds", "latency_p99_seconds"],
        watched: |_| &["latency_p99_seconds"],
    },
};

const TYPICAL_FLUSHES_PER_SECOND: f64 = 500.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FsyncSpec {
    pub block: Bytes,
    pub size: Bytes,
    /// Of each repeat.
    #[serde(with = "units::seconds")]
    pub duration: Duration,
    pub repeat: u32,
}

impl FsyncSpec {
    /// The same test without its flushes.
    pub fn writes(&self) -> DiskSpec {
        let Self { block, size, duration, repeat } = *self;
        let warmup = Duration::ZERO;
        DiskSpec { block, queue_depth: 1, size, warmup, duration, repeat, ..DiskSpec::with_defaults(Pattern::Write) }
    }
}

impl Spec for FsyncSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        self.writes().check()
    }

    fn needs(&self) -> Needs {
        let unflushed = self.writes().needs();
        let flushed = TYPICAL_FLUSHES_PER_SECOND * unflushed.length.as_secs_f64() * self.block.0 as f64;
        Needs { writes: unflushed.writes.min(Bytes(flushed as u64)), ..unflushed }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Fsync(FsyncSpec {
        block: fields.size("block")?.unwrap_or(Bytes::kib(4)),
        size: fields.size("size")?.unwrap_or(Bytes::mib(64)),
        duration: fields.duration("duration")?.unwrap_or(Duration::from_secs(3)),
        repeat: fields.count("repeat")?.unwrap_or(3),
    }))
}

fn title(test: &Test) -> String {
    test.count("block").map_or("write and fsync".to_owned(), |block| format!("{} write and fsync", Bytes(block)))
}
