//! The `files` test: work that measures a file system as much as a drive. Its words are those of imports from bonnie++.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use super::kind::within;
use super::storage::{check_repeats, typical_time};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, TargetUse, Test, TestSpec};
use crate::limits;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

pub(super) const KIND: Kind = Kind {
    name: "files",
    summary: "Create, stat or delete many small files, or rewrite a large one.",
    keys: &[
        Key::new("operation", Takes::OneOf(Operation::VARIANTS), "what to do; required"),
        Key::new("files", Takes::Count, "16384"),
        Key::new("size", Takes::Size, "1g, to rewrite"),
        Key::new("max_duration", Takes::Duration, "10s, for each repeat"),
        Key::new("repeat", Takes::Count, "3"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["operation"],
        usual: &[],
        variants: &[],
        title: |test| format!("files: {}", test.text("operation").unwrap_or("unknown operation")),
        headlines,
        watched: |test| if has_many_files(test) { &["latency_p99_seconds"] } else { &[] },
    },
};

/// Making or removing a file takes about as long as moving this much.
const TYPICAL_WORK_PER_FILE: Bytes = Bytes::kib(8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Operation {
    #[serde(rename = "create in order")]
    CreateInOrder,
    #[serde(rename = "stat in order")]
    StatInOrder,
    #[serde(rename = "delete in order")]
    DeleteInOrder,
    #[serde(rename = "create at random")]
    CreateAtRandom,
    #[serde(rename = "stat at random")]
    StatAtRandom,
    #[serde(rename = "delete at random")]
    DeleteAtRandom,
    #[serde(rename = "rewrite")]
    Rewrite,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FilesSpec {
    pub operation: Operation,
    /// Set for all operations but `rewrite`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<u32>,
    /// Set for `rewrite` alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Bytes>,
    /// Of each repeat.
    #[serde(with = "units::seconds")]
    pub max_duration: Duration,
    pub repeat: u32,
}

impl Spec for FilesSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        match self.operation {
            Operation::Rewrite => within("size", self.size.unwrap_or_default(), Bytes::kib(64), limits::TEST_FILE)?,
            _ => within("files", self.files.unwrap_or_default(), 1, limits::SMALL_FILES)?,
        }
        if self.size.is_some() && self.files.is_some() {
            return Err(Fault { key: "size", message: "a test has either size or files".to_owned() });
        }
        check_repeats(self.max_duration, self.repeat)
    }

    fn needs(&self) -> Needs {
        let file = self.size.unwrap_or_default();
        let work = file.0.saturating_mul(2) + u64::from(self.files.unwrap_or_default()) * TYPICAL_WORK_PER_FILE.0;
        let length = typical_time(work, self.max_duration).saturating_mul(self.repeat);
        Needs { target: TargetUse::Write, length, file, writes: Bytes(file.0.saturating_mul(self.repeat.into())) }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    let Some(operation) = fields.word::<Operation>("operation")? else {
        let all = Operation::VARIANTS.join(", ");
        return Err(fields.mistake("operation", format!("this test has no operation; add operation = one of {all}")));
    };
    // The key that doesn't apply is dropped rather than refused, so that one table can sweep all operations.
    let is_rewrite = operation == Operation::Rewrite;
    Ok(TestSpec::Files(FilesSpec {
        operation,
        files: (!is_rewrite).then_some(fields.count("files")?.unwrap_or(16_384)),
        size: is_rewrite.then_some(fields.size("size")?.unwrap_or(Bytes::gib(1))),
        max_duration: fields.duration("max_duration")?.unwrap_or(Duration::from_secs(10)),
        repeat: fields.count("repeat")?.unwrap_or(3),
    }))
}

/// A test of many files says how many, and counts operations. A test of one file counts bytes.
fn has_many_files(test: &Test) -> bool {
    test.parameters.contains_key("files")
}

fn headlines(test: &Test) -> &'static [&'static str] {
    if has_many_files(test) {
        &["iops", "latency_mean_seconds", "latency_p50_seconds", "latency_p99_seconds"]
    } else {
        &["bytes_per_second"]
    }
}
