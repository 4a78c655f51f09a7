//! The `aging` test: a drive as it is found, and again once it is filled, overwritten and steady.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::disk::{self, DiskSpec, Pattern};
use super::kind::{lasting, within};
use super::storage::typical_writes;
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, TargetUse, Test, TestSpec};
use crate::limits;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

pub(super) const KIND: Kind = Kind {
    name: "aging",
    summary: "A drive as it is found, and in its steady state after it has been filled and overwritten.",
    keys: &[
        Key::new("pattern", Takes::OneOf(Pattern::VARIANTS), "randwrite"),
        Key::new("block", Takes::Size, "4k if random, else 256k"),
        Key::new("queue_depth", Takes::Count, "32"),
        Key::new("size", Takes::Size, "16g, or as much as fits"),
        Key::new("overwrite", Takes::Count, "2 times the file, at random"),
        Key::new("duration", Takes::Duration, "30s, for each round"),
        Key::new("max_duration", Takes::Duration, "30m, in all"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["pattern", "block", "queue_depth"],
        usual: &[],
        variants: &[],
        title,
        headlines,
        watched: |_| &["latency_p99_seconds"],
    },
};

/// Preparation may take half of the time, and the other half must hold one window of rounds and the first figure.
const ROUNDS_IN_LEAST_TIME: u32 = 12;
const MOST_OVERWRITES: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgingSpec {
    pub pattern: Pattern,
    pub block: Bytes,
    pub queue_depth: u32,
    pub size: Bytes,
    /// How many times the file's size is written at random before the rounds.
    pub overwrite: u32,
    /// Of each round.
    #[serde(with = "units::seconds")]
    pub duration: Duration,
    #[serde(with = "units::seconds")]
    pub max_duration: Duration,
}

impl AgingSpec {
    /// One round.
    pub fn round(&self) -> DiskSpec {
        let Self { pattern, block, queue_depth, size, duration, .. } = *self;
        let warmup = Duration::ZERO;
        DiskSpec { block, queue_depth, size, warmup, duration, repeat: 1, ..DiskSpec::with_defaults(pattern) }
    }
}

impl Spec for AgingSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        self.round().check()?;
        within("overwrite", self.overwrite, 0, MOST_OVERWRITES)?;
        lasting("max_duration", self.max_duration, self.duration * ROUNDS_IN_LEAST_TIME, limits::LONGEST_TEST)
    }

    fn needs(&self) -> Needs {
        let overwritten = self.size.0.saturating_mul(self.overwrite.into());
        let overwritten = overwritten.min(typical_writes(self.block, self.max_duration / 4).0);
        let in_rounds = self.round().needs().writes.0.saturating_mul(ROUNDS_IN_LEAST_TIME.into());
        let filled = self.size.min(typical_writes(Bytes::mib(1), self.max_duration / 4)).0;
        let writes = Bytes(filled.saturating_add(overwritten).saturating_add(in_rounds));
        Needs { target: TargetUse::Write, length: self.max_duration, file: self.size.min(Bytes::gib(1)), writes }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    let usual = DiskSpec::with_defaults(fields.word("pattern")?.unwrap_or(Pattern::RandWrite));
    Ok(TestSpec::Aging(AgingSpec {
        pattern: usual.pattern,
        block: fields.size("block")?.unwrap_or(usual.block),
        queue_depth: fields.count("queue_depth")?.unwrap_or(usual.queue_depth),
        size: fields.size("size")?.unwrap_or(Bytes::gib(16)),
        overwrite: fields.count("overwrite")?.unwrap_or(2),
        duration: fields.duration("duration")?.unwrap_or(Duration::from_secs(30)),
        max_duration: fields.duration("max_duration")?.unwrap_or(Duration::from_mins(30)),
    }))
}

fn title(test: &Test) -> String {
    format!("{}, steady state", disk::title(test))
}

fn headlines(test: &Test) -> &'static [&'static str] {
    if disk::is_random(test) {
        &["iops", "as_found_iops", "latency_p50_seconds", "latency_p99_seconds"]
    } else {
        &["bytes_per_second", "as_found_bytes_per_second", "latency_p50_seconds", "latency_p99_seconds"]
    }
}
