//! Tests: what can be run (`TestSpec`), and what a result says that it measured (`Test`).

pub mod disk;
mod imported;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::measurement::Scalar;
use crate::suite::{Fields, Mistake};
use crate::units::Bytes;

/// A test with every parameter known and within the limits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TestSpec {
    Disk(disk::DiskSpec),
}

impl TestSpec {
    pub fn kind(&self) -> &'static Kind {
        match self {
            Self::Disk(_) => &disk::KIND,
        }
    }

    /// Whoever receives a spec checks it again: an agent doesn't take a controller's word for it.
    pub fn check(&self) -> Result<(), Invalid> {
        let checked = match self {
            Self::Disk(spec) => spec.check(),
        };
        checked.map_err(|fault| Invalid(fault.message))
    }

    /// How long it runs, preparation aside.
    pub fn length(&self) -> Duration {
        match self {
            Self::Disk(spec) => spec.length(),
        }
    }

    /// Whether it measures writing. A test of reading still writes its file once.
    pub fn writes(&self) -> bool {
        match self {
            Self::Disk(spec) => spec.reads_in_100() < 100,
        }
    }

    /// The size of the file that it prepares. One job's tests share one file.
    pub fn file_size(&self) -> Bytes {
        match self {
            Self::Disk(spec) => spec.size,
        }
    }

    pub fn describe(&self) -> Test {
        let fields = serde_json::to_value(self).and_then(serde_json::from_value);
        fields.expect("a spec is a kind and flat parameters")
    }
}

/// A parameter that is out of bounds.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub key: &'static str,
    pub message: String,
}

/// What the rest of the product must know of one kind of test.
pub struct Kind {
    pub name: &'static str,
    pub needs_target: bool,
    /// The keys of its table in a suite file.
    pub(crate) keys: &'static [&'static str],
    pub(crate) read: fn(&Fields) -> Result<TestSpec, Mistake>,
    description: Description,
}

/// How the results of one kind of test are ranked and shown, whether or not it can be run here.
struct Description {
    /// The parameters that must agree for two results to be ranked together.
    ranked_by: &'static [&'static str],
    /// A test that doesn't give one of these parameters is ranked with those that have this value.
    usual: &'static [(&'static str, &'static str)],
    title: fn(&Test) -> String,
    /// The names of the metrics that sum a result up, the one to rank by first.
    headlines: fn(&Test) -> &'static [&'static str],
}

pub const KINDS: &[&Kind] = &[&disk::KIND];

/// A test as a result records it. Any parameter may be missing, since an imported file may not say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Test {
    pub kind: String,
    #[serde(flatten)]
    pub parameters: BTreeMap<String, Scalar>,
}

impl Test {
    fn description(&self) -> Option<&'static Description> {
        match KINDS.iter().find(|kind| kind.name == self.kind) {
            Some(kind) => Some(&kind.description),
            None => imported::description(&self.kind),
        }
    }

    pub fn count(&self, parameter: &str) -> Option<u64> {
        self.parameters.get(parameter)?.as_count()
    }

    pub fn text(&self, parameter: &str) -> Option<&str> {
        self.parameters.get(parameter)?.as_text()
    }

    /// Equal for results that may be ranked together.
    pub fn key(&self) -> String {
        let description = self.description();
        let mut ranked = BTreeMap::new();
        for (name, value) in description.map_or(&[][..], |description| description.usual) {
            ranked.insert(*name, (*value).to_owned());
        }
        for (name, value) in &self.parameters {
            if description.is_none_or(|description| description.ranked_by.contains(&name.as_str())) {
                ranked.insert(name, value.to_string());
            }
        }
        let mut key = self.kind.clone();
        for (name, value) in ranked {
            key.extend([" ", name, "=", &value]);
        }
        key
    }

    /// Such as "4 KiB random read, depth 32".
    pub fn title(&self) -> String {
        match self.description() {
            Some(description) => (description.title)(self),
            None => self.key(),
        }
    }

    pub fn headlines(&self) -> &'static [&'static str] {
        match self.description() {
            Some(description) => (description.headlines)(self),
            None => &[],
        }
    }
}
