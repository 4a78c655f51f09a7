//! The things that can differ between two results of one test.

use std::fmt;

use benchfleet_proto::Invalid;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{RefOr, Schema};

/// When several differ, the first in this order is taken as the subject, and the rest as confounders.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Factor {
    Drive,
    Interface,
    Machine,
    /// One of several docks or adapters that give the same interface.
    Enclosure,
    Os,
    Filesystem,
    Firmware,
    Kernel,
    Cpu,
    Chipset,
    Tag(String),
    /// All of a setup's tags as one value, to group by.
    Tags,
    /// The tool that measured.
    Source,
    /// A parameter of the test that does not keep results apart, such as `size` or `engine`.
    Parameter(String),
    Time,
    Limit,
}

impl Factor {
    /// Every factor of a setup but its tags.
    pub(crate) const OF_SETUP: [Self; 11] = [
        Self::Drive,
        Self::Interface,
        Self::Machine,
        Self::Enclosure,
        Self::Os,
        Self::Filesystem,
        Self::Firmware,
        Self::Kernel,
        Self::Cpu,
        Self::Chipset,
        Self::Source,
    ];

    /// As a sentence or a heading names it: "file system".
    pub fn words(&self) -> String {
        match self {
            Self::Os => "OS".to_owned(),
            Self::Cpu => "CPU".to_owned(),
            Self::Filesystem => "file system".to_owned(),
            Self::Source => "source tool".to_owned(),
            Self::Tag(key) => format!("tag {key}"),
            Self::Parameter(name) => format!("test's {}", name.replace('_', " ")),
            other => other.to_string(),
        }
    }

    /// Reads a factor that rows can be grouped or filtered by.
    pub fn of_setup(name: &str) -> Result<Self, Invalid> {
        match Self::from(name.trim()) {
            Self::Parameter(_) | Self::Time | Self::Limit => {
                let known = Self::OF_SETUP.map(|factor| factor.to_string()).join(", ");
                Err(Invalid(format!("results can't be told apart by {name:?}; use one of {known}, tags or tag:KEY")))
            }
            factor => Ok(factor),
        }
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Drive => "drive",
            Self::Interface => "interface",
            Self::Machine => "machine",
            Self::Enclosure => "enclosure",
            Self::Os => "os",
            Self::Filesystem => "filesystem",
            Self::Firmware => "firmware",
            Self::Kernel => "kernel",
            Self::Cpu => "cpu",
            Self::Chipset => "chipset",
            Self::Tag(key) => return write!(f, "tag:{key}"),
            Self::Tags => "tags",
            Self::Source => "source",
            Self::Parameter(name) => name,
            Self::Time => "time",
            Self::Limit => "limit",
        })
    }
}

impl From<&str> for Factor {
    fn from(name: &str) -> Self {
        if let Some(key) = name.strip_prefix("tag:") {
            return Self::Tag(key.to_owned());
        }
        let mut named = Self::OF_SETUP.into_iter().chain([Self::Tags, Self::Time, Self::Limit]);
        let known = named.find(|factor| factor.to_string().eq_ignore_ascii_case(name));
        known.unwrap_or_else(|| Self::Parameter(name.to_owned()))
    }
}

impl From<String> for Factor {
    fn from(name: String) -> Self {
        Self::from(name.as_str())
    }
}

impl From<Factor> for String {
    fn from(factor: Factor) -> Self {
        factor.to_string()
    }
}

impl utoipa::PartialSchema for Factor {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl utoipa::ToSchema for Factor {}
