//! `jobs` and `job`.

use std::process::ExitCode;

use anyhow::Result;
use benchfleet_proto::ids::JobId;
use benchfleet_proto::table::{Table, or_unknown};
use clap::Subcommand;

use super::{Context, show};
use crate::model::{self, JobQuery};

pub(super) fn list(context: &Context, query: &JobQuery) -> Result<ExitCode> {
    let mut jobs: Vec<model::Job> = context.client()?.list("/jobs", query)?;
    jobs.reverse();
    context.answer(&jobs, |jobs| table(jobs))
}

#[derive(Subcommand)]
pub(super) enum Job {
    /// Show a job and its log
    Show { id: JobId },
    /// Cancel a job
    Cancel { id: JobId },
}

impl Job {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let job: model::Job = match self {
            Self::Show { id } => context.client()?.get(&format!("/jobs/{id}"))?,
            Self::Cancel { id } => context.client()?.post(&format!("/jobs/{id}/cancel"), &())?,
        };
        let log = show::lines(job.log.iter().map(|line| format!("{}  {}", show::time(line.at), line.text)));
        context.answer(&job, |job| format!("{}\n{log}", table(std::slice::from_ref(job))))
    }
}

fn table(jobs: &[model::Job]) -> Table {
    let mut table = Table::new(&["Id", "Due", "Campaign", "Machine", "Target", "Status", "Reason"]);
    for job in jobs.iter().cloned() {
        let (due, target, status) = (show::time(job.due_at), or_unknown(job.target), job.status.to_string());
        table.push([
            job.id.to_string(),
            due,
            job.campaign,
            job.machine,
            target,
            status,
            job.reason.unwrap_or_default(),
        ]);
    }
    table
}
