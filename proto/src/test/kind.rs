//! What each kind of test says of itself, so that suites, forms, schedules and pages work for any kind.

use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{Test, TestSpec};
use crate::suite::{Fields, Mistake};
use crate::units::{Bytes, show_duration};

/// The parameters of one kind of test.
pub(crate) trait Spec {
    fn kind(&self) -> &'static Kind;
    fn check(&self) -> Result<(), Fault>;
    fn needs(&self) -> Needs;
}

/// What a test asks of the place where it runs.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Needs {
    pub target: TargetUse,
    /// How long it runs, preparation aside. Of a test that ends when its work is done, on a typical drive.
    pub length: Duration,
    /// The test file that it prepares in a folder. One job's tests share one.
    pub file: Bytes,
    /// What it writes besides, on a typical drive.
    pub writes: Bytes,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TargetUse {
    #[default]
    None,
    /// Something to read: a device, an existing file, or a folder in which it may prepare a file.
    Read,
    /// A folder that it may write in.
    Write,
}

pub struct Kind {
    pub name: &'static str,
    /// What it measures, in one sentence.
    pub summary: &'static str,
    /// The keys of its table in a suite file, which are also the fields of its form.
    pub keys: &'static [Key],
    /// Fills in the defaults. Its caller checks the limits.
    pub(crate) read: fn(&Fields) -> Result<TestSpec, Mistake>,
    pub(super) description: Description,
}

impl Kind {
    pub fn named(name: &str) -> Option<&'static Self> {
        super::KINDS.iter().copied().find(|kind| kind.name == name)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    /// A few words for a form, with the default.
    pub hint: &'static str,
}

impl Key {
    pub(super) const fn new(name: &'static str, takes: Takes, hint: &'static str) -> Self {
        Self { name, takes, hint }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Size,
    Duration,
    Count,
    Flag,
    Text,
    /// A list that is one value, such as a command's arguments.
    List,
    OneOf(&'static [&'static str]),
}

/// What a test tells about. Results of different subjects never share a table.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
    VariantArray,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Subject {
    Drives,
    Networks,
    Commands,
    Batteries,
    /// Of a kind of test that this version doesn't know.
    Others,
}

/// How the results of one kind of test are ranked and shown, whichever tool measured them.
pub(super) struct Description {
    pub(super) subject: Subject,
    /// The parameters that must agree for two results to be ranked together.
    pub(super) ranked_by: &'static [&'static str],
    /// A test that doesn't give one of these parameters is ranked with those that have this value.
    pub(super) usual: &'static [(&'static str, &'static str)],
    /// Those of `ranked_by` whose values are alternatives: the rows of one table. A title must do without them.
    pub(super) variants: &'static [&'static str],
    pub(super) title: fn(&Test) -> String,
    /// The names of the metrics that sum a result up, the one to rank by first.
    pub(super) headlines: fn(&Test) -> &'static [&'static str],
    /// The metrics besides the first headline that are watched for changes unasked.
    pub(super) watched: fn(&Test) -> &'static [&'static str],
}

/// A parameter that is out of bounds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fault {
    pub(crate) key: &'static str,
    pub(crate) message: String,
}

pub(super) fn within<T: PartialOrd + Display>(key: &'static str, value: T, least: T, most: T) -> Result<(), Fault> {
    if value < least || value > most {
        return Err(Fault { key, message: format!("{key} is {value}; use a value from {least} to {most}") });
    }
    Ok(())
}

pub(super) fn lasting(key: &'static str, value: Duration, least: Duration, most: Duration) -> Result<(), Fault> {
    if value < least || value > most {
        let [value, least, most] = [value, least, most].map(show_duration);
        return Err(Fault { key, message: format!("{key} is {value}; use a time from {least} to {most}") });
    }
    Ok(())
}

pub(super) fn named(key: &'static str, text: &str) -> Result<(), Fault> {
    crate::names::check_name(key, text).map_err(|invalid| Fault { key, message: invalid.0 })
}
