//! The `stream` test: one long write of a new file, with the final flush counted.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::kind::{lasting, within};
use super::storage::{check_piece, typical_time, typical_writes};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, TargetUse, Test, TestSpec};
use crate::limits;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

pub(super) const KIND: Kind = Kind {
    name: "stream",
    summary: "One long write with its flush counted: where the write cache runs out, and whether the data comes back.",
    keys: &[
        Key::new("size", Takes::Size, "8g, or as much as fits"),
        Key::new("block", Takes::Size, "4m"),
        Key::new("buffered", Takes::Flag, "false; true goes through the page cache, as dd does"),
        Key::new("verify", Takes::Flag, "false; true reads it all back"),
        Key::new("max_duration", Takes::Duration, "5m, for the writing"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["size", "block", "buffered"],
        usual: &[],
        variants: &[],
        title,
        headlines,
        watched: |_| &["sustained_bytes_per_second"],
    },
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StreamSpec {
    pub size: Bytes,
    pub block: Bytes,
    pub buffered: bool,
    pub verify: bool,
    #[serde(with = "units::seconds")]
    pub max_duration: Duration,
}

impl Spec for StreamSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        check_piece(self.block)?;
        within("size", self.size, self.block, limits::TEST_FILE)?;
        lasting("max_duration", self.max_duration, limits::SHORTEST_REPEAT, limits::LONGEST_TEST)
    }

    fn needs(&self) -> Needs {
        let writes = self.size.min(typical_writes(self.block, self.max_duration));
        let length = typical_time(self.size.0, self.max_duration) * if self.verify { 2 } else { 1 };
        Needs { target: TargetUse::Write, length, file: Bytes(0), writes }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Stream(StreamSpec {
        size: fields.size("size")?.unwrap_or(Bytes::gib(8)),
        block: fields.size("block")?.unwrap_or(Bytes::mib(4)),
        buffered: fields.flag("buffered")?.unwrap_or(false),
        verify: fields.flag("verify")?.unwrap_or(false),
        max_duration: fields.duration("max_duration")?.unwrap_or(Duration::from_mins(5)),
    }))
}

fn title(test: &Test) -> String {
    let size = test.count("size").map(|size| format!(" of {}", Bytes(size))).unwrap_or_default();
    format!("streaming write{size}{}", if test.is("buffered") { ", buffered" } else { "" })
}

fn headlines(_: &Test) -> &'static [&'static str] {
    &["bytes_per_second", "sustained_bytes_per_second", "burst_bytes_per_second", "before_drop_bytes"]
}
