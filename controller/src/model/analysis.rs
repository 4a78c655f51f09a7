//! Choosing what to compare. The answers' types are those of `benchfleet_analysis`.

use benchfleet_analysis::findings::Kind;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::ResultQuery;

/// The filters that findings take.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct SubjectQuery {
    /// Only this machine's; repeat it for several
    #[arg(long)]
    pub(crate) machine: Vec<String>,
    /// Only this drive's, by name, serial or id; repeat it for several
    #[arg(long)]
    pub(crate) drive: Vec<String>,
    /// Only over this interface, as a result spells it; repeat it for several
    #[arg(long)]
    pub(crate) interface: Vec<String>,
    /// Only from this day or time on, in UTC: 2026-03-01, 2026-03-01T14:30:00Z, or 7d for the last week
    #[arg(long, value_name = "TIME")]
    pub(crate) since: Option<String>,
    /// Only up to this time, or to the end of this day
    #[arg(long, value_name = "TIME")]
    pub(crate) until: Option<String>,
}

/// The further filters that comparisons and histories take.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct SetupQuery {
    /// Only under this operating system, as a result spells it
    #[arg(long)]
    pub(crate) os: Vec<String>,
    /// Only on this file system
    #[arg(long)]
    pub(crate) filesystem: Vec<String>,
    /// Only from this tool
    #[arg(long)]
    pub(crate) source: Vec<String>,
    /// Only with this tag
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) tag: Vec<String>,
    /// Only the tests whose titles hold this text, such as "random read"
    #[arg(long, value_name = "TEXT")]
    pub(crate) test: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct LayoutQuery {
    /// What sets rows apart, with commas between: machine, drive, interface, os, filesystem, source, tag:KEY and so on
    #[arg(long, value_name = "FACTORS")]
    pub(crate) by: Option<String>,
    /// Rank by the test whose title holds this text [default: the most measured]
    #[arg(long, value_name = "TEXT")]
    pub(crate) sort: Option<String>,
    /// Give ratios to the row that has these words in its labels
    #[arg(long, value_name = "WORDS")]
    pub(crate) baseline: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct KindQuery {
    /// Only findings of this kind.
    pub(crate) kind: Option<Kind>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams, clap::Args)]
#[into_params(parameter_in = Query)]
pub(crate) struct RedactionQuery {
    /// What an HTML report leaves out [default: addresses]
    #[arg(long, value_enum, value_name = "WHAT")]
    #[param(inline)]
    pub(crate) redact: Option<Redaction>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Redaction {
    /// Nothing
    None,
    /// Addresses, serial numbers, and user names in paths
    #[default]
    Addresses,
    /// Those, and the machines' names
    Machines,
}

impl ResultQuery {
    /// The same filters for the analysis. `None` if one of them picks among a setup's results.
    pub(crate) fn of_setups(&self) -> Option<(SubjectQuery, SetupQuery)> {
        let Self { kind: None, campaign: None, round: None, job: None, status: None, .. } = self else { return None };
        let listed = |value: &Option<String>| Vec::from_iter(value.clone());
        let subject = SubjectQuery {
            machine: listed(&self.machine),
            drive: listed(&self.drive),
            interface: listed(&self.interface),
            since: self.since.clone(),
            until: self.until.clone(),
        };
        let setup = SetupQuery {
            os: listed(&self.os),
            filesystem: listed(&self.filesystem),
            source: listed(&self.source),
            tag: self.tag.clone(),
            test: listed(&self.test),
        };
        Some((subject, setup))
    }
}
