//! The `surface` test: the rate of reading against the position on a device or in an existing file.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::kind::{lasting, within};
use super::storage::{check_piece, typical_time};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, TargetUse, TestSpec};
use crate::limits;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

pub(super) const KIND: Kind = Kind {
    name: "surface",
    summary: "The rate from the start of a device, disc or existing file to its end, and its seek time. Writes nothing.",
    keys: &[
        Key::new("points", Takes::Count, "49 places, or 3 on a disc"),
        Key::new("sample", Takes::Size, "20m, read at each place"),
        Key::new("block", Takes::Size, "512k"),
        Key::new("repeat", Takes::Count, "3 passes"),
        Key::new("disc", Takes::OneOf(Disc::VARIANTS), "found out, in an optical drive"),
        Key::new("max_duration", Takes::Duration, "5m"),
    ],
    read,
    description: Description {
        subject: Subject::Drives,
        ranked_by: &["block"],
        usual: &[],
        variants: &[],
        title: |_| "surface scan".to_owned(),
        headlines: |_| {
            &[
                "bytes_per_second",
                "start_bytes_per_second",
                "end_bytes_per_second",
                "seek_seconds",
                "inner_x_rating",
                "middle_x_rating",
                "outer_x_rating",
            ]
        },
        watched: |_| &[],
    },
};

const MOST_POINTS: u32 = 1_000;
const MOST_PASSES: u32 = 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Disc {
    Cd,
    Dvd,
    Bluray,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SurfaceSpec {
    /// How many places are read. By default that depends on whether it is a disc.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// How much is read at each.
    pub sample: Bytes,
    pub block: Bytes,
    pub repeat: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disc: Option<Disc>,
    #[serde(with = "units::seconds")]
    pub max_duration: Duration,
}

impl SurfaceSpec {
    /// Odd, so that one lies in the middle.
    pub const USUAL_POINTS: u32 = 49;
    /// Inner, middle and outer: the usual number on a disc.
    pub const FEWEST_POINTS: u32 = 3;
}

impl Spec for SurfaceSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        check_piece(self.block)?;
        self.points.map_or(Ok(()), |points| within("points", points, Self::FEWEST_POINTS, MOST_POINTS))?;
        within("sample", self.sample, self.block, limits::TEST_FILE)?;
        within("repeat", self.repeat, 1, MOST_PASSES)?;
        lasting("max_duration", self.max_duration, limits::SHORTEST_REPEAT, limits::LONGEST_TEST)
    }

    fn needs(&self) -> Needs {
        let samples = u64::from(self.points.unwrap_or(Self::USUAL_POINTS)) * u64::from(self.repeat);
        let length = typical_time(self.sample.0.saturating_mul(samples), self.max_duration);
        Needs { target: TargetUse::Read, length, ..Needs::default() }
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Surface(SurfaceSpec {
        points: fields.count("points")?,
        sample: fields.size("sample")?.unwrap_or(Bytes::mib(20)),
        block: fields.size("block")?.unwrap_or(Bytes::kib(512)),
        repeat: fields.count("repeat")?.unwrap_or(3),
        disc: fields.word("disc")?,
        max_duration: fields.duration("max_duration")?.unwrap_or(Duration::from_mins(5)),
    }))
}
