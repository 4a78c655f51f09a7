//! The `copy` test: one large file or a tree of small ones, between the job's target and another.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::kind::within;
use super::storage::{check_repeats, typical_time};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, TargetUse, Test, TestSpec};
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};
use crate::{limits, names};

pub(super) const KIND: Kind = Kind {
    name: "copy",
    summary: "Copies a large file, or a tree of small ones, between the target and another of the same machine.",
    keys: &[
        Key::new("from", Takes::Text, "another target, to copy from"),
        Key::new("to", Takes::Text, "or one to copy to"),
        Key::new("files", Takes::Count, "1"),
        Key::new("size", Takes::Size, "of each: 1g for one, else 16k"),
        Key::new("max_duration", Takes::Duration, "30s, for each repeat"),
        Key::new("repeat", Takes::Count, "3"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["from", "to", "files", "size"],
        usual: &[],
        variants: &["from", "to"],
        title,
        headlines,
        watched: |_| &[],
    },
};

/// A file of a tree is moved in one piece.
const LARGEST_IN_A_TREE: Bytes = Bytes::mib(4);
const PATH_CHARS_IN_TITLE: usize = 60;

/// With neither `from` nor `to`, it copies within the target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CopySpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    pub files: u32,
    /// Of each file.
    pub size: Bytes,
    /// Of each repeat.
    #[serde(with = "units::seconds")]
    pub max_duration: Duration,
    pub repeat: u32,
}

impl Spec for CopySpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        if self.from.is_some() && self.to.is_some() {
            let message = "one end of a copy is the job's own target; give from or to, not both".to_owned();
            return Err(Fault { key: "to", message });
        }
        for (key, path) in [("from", &self.from), ("to", &self.to)] {
            let checked = names::check_text(key, path.as_deref().unwrap_or_default());
            checked.map_err(|invalid| Fault { key, message: invalid.0 })?;
        }
        within("files", self.files, 1, limits::SMALL_FILES)?;
        match self.files {
            1 => within("size", self.size, Bytes::kib(64), limits::TEST_FILE)?,
            _ => within("size", self.size, Bytes(1), LARGEST_IN_A_TREE)?,
        }
        check_repeats(self.max_duration, self.repeat)
    }

    fn needs(&self) -> Needs {
        let bytes = self.size.0.saturating_mul(self.files.into());
        let length = typical_time(bytes.saturating_mul(2), self.max_duration).saturating_mul(self.repeat);
        let writes = Bytes(bytes.saturating_mul(u64::from(self.repeat) + 1));
        Needs { target: TargetUse::Write, length, file: Bytes(0), writes }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    let files = fields.count("files")?.unwrap_or(1);
    Ok(TestSpec::Copy(CopySpec {
        from: fields.text("from")?.map(str::to_owned),
        to: fields.text("to")?.map(str::to_owned),
        files,
        size: fields.size("size")?.unwrap_or(if files == 1 { Bytes::gib(1) } else { Bytes::kib(16) }),
        max_duration: fields.duration("max_duration")?.unwrap_or(Duration::from_secs(30)),
        repeat: fields.count("repeat")?.unwrap_or(3),
    }))
}

fn title(test: &Test) -> String {
    let size = Bytes(test.count("size").unwrap_or_default());
    let mut title = match test.count("files") {
        Some(files @ 2..) => format!("copy of {files} files of {size}"),
        _ => format!("copy of {size}"),
    };
    for end in ["from", "to"] {
        title.extend(test.text(end).map(|path| format!(" {end} {}", names::one_line(path, PATH_CHARS_IN_TITLE))));
    }
    title
}

fn headlines(test: &Test) -> &'static [&'static str] {
    if test.count("files") > Some(1) { &["bytes_per_second", "iops"] } else { &["bytes_per_second"] }
}
