//! Test specs on the wire.

use std::time::Duration;

use super::test_spec::Kind;
use super::word;
use crate::test::TestSpec;
use crate::test::disk::DiskSpec;
use crate::units::Bytes;
use crate::{Invalid, wire};

impl From<TestSpec> for wire::TestSpec {
    fn from(spec: TestSpec) -> Self {
        let kind = match spec {
            TestSpec::Disk(spec) => Kind::Disk(spec.into()),
        };
        Self { kind: Some(kind) }
    }
}

impl TryFrom<wire::TestSpec> for TestSpec {
    type Error = Invalid;

    fn try_from(spec: wire::TestSpec) -> Result<Self, Invalid> {
        let spec = match spec.kind {
            Some(Kind::Disk(spec)) => Self::Disk(spec.try_into()?),
            None => return Err(Invalid::new("this kind of test is unknown to this version")),
        };
        spec.check()?;
        Ok(spec)
    }
}

fn millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}

impl From<DiskSpec> for wire::DiskSpec {
    fn from(spec: DiskSpec) -> Self {
        Self {
            pattern: spec.pattern.to_string(),
            block_bytes: spec.block.0,
            queue_depth: spec.queue_depth,
            threads: spec.threads,
            read_percent: spec.read_percent,
            size_bytes: spec.size.0,
            warmup_millis: millis(spec.warmup),
            duration_millis: millis(spec.duration),
            repeat: spec.repeat,
            cache: spec.cache.to_string(),
            engine: spec.engine.to_string(),
        }
    }
}

impl TryFrom<wire::DiskSpec> for DiskSpec {
    type Error = Invalid;

    fn try_from(spec: wire::DiskSpec) -> Result<Self, Invalid> {
        Ok(Self {
            pattern: word("pattern", &spec.pattern)?,
            block: Bytes(spec.block_bytes),
            queue_depth: spec.queue_depth,
            threads: spec.threads,
            read_percent: spec.read_percent,
            size: Bytes(spec.size_bytes),
            warmup: Duration::from_millis(spec.warmup_millis),
            duration: Duration::from_millis(spec.duration_millis),
            repeat: spec.repeat,
            cache: word("cache", &spec.cache)?,
            engine: word("engine", &spec.engine)?,
        })
    }
}
