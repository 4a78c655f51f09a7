//! Choosing results, and the little that can be changed about one.

use benchfleet_proto::ids::{JobId, RoundId};
use benchfleet_proto::measurement::Status;
use benchfleet_proto::names::Pairs;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The filters that every list of results takes, in the API, the CLI and the dashboard.
#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct ResultQuery {
    /// Only this machine's
    #[arg(long)]
    pub(crate) machine: Option<String>,
    /// Only this drive's, by name, serial or id
    #[arg(long)]
    pub(crate) drive: Option<String>,
    /// Only over this interface, as a result spells it
    #[arg(long)]
    pub(crate) interface: Option<String>,
    /// Only under this operating system, as a result spells it
    #[arg(long)]
    pub(crate) os: Option<String>,
    /// Only on this file system
    #[arg(long)]
    pub(crate) filesystem: Option<String>,
    /// Only from this tool
    #[arg(long)]
    pub(crate) source: Option<String>,
    /// Only with this tag
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) tag: Vec<String>,
    /// Only this kind of test
    #[arg(long)]
    pub(crate) kind: Option<String>,
    /// Only the tests that are ranked under this key
    #[arg(long, value_name = "KEY", hide = true)]
    pub(crate) test: Option<String>,
    /// Only this campaign's, by name or id
    #[arg(long)]
    pub(crate) campaign: Option<String>,
    /// Only those of one firing of a campaign
    #[arg(long, value_name = "ID")]
    pub(crate) round: Option<RoundId>,
    /// Only this job's
    #[arg(long, value_name = "ID")]
    pub(crate) job: Option<JobId>,
    /// Only those that are ok, failed, interrupted, skipped or cancelled
    #[arg(long, value_parser = benchfleet_proto::suite::parse_word::<Status>)]
    pub(crate) status: Option<Status>,
    /// Only from this day or time on, in UTC: 2026-03-01, 2026-03-01T14:30:00Z, or 7d for the last week
    #[arg(long, value_name = "TIME")]
    pub(crate) since: Option<String>,
    /// Only up to this time, or to the end of this day
    #[arg(long, value_name = "TIME")]
    pub(crate) until: Option<String>,
}

/// What is absent stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ResultChange {
    /// Replaces all of them.
    pub(crate) tags: Option<Pairs>,
    /// An empty text takes the note away.
    pub(crate) note: Option<String>,
    pub(crate) excluded: Option<bool>,
}
