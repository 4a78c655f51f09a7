//! `jobs`, `job` and `results`.

use std::process::ExitCode;

use anyhow::Result;
use benchfleet_proto::ids::JobId;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::table::{self, Table, or_unknown};
use clap::Subcommand;

use super::client::Client;
use super::{Context, show};
use crate::model::{self, JobQuery, ResultQuery};

pub(super) fn list(context: &Context, query: &JobQuery) -> Result<ExitCode> {
    let mut jobs: Vec<model::Job> = context.client()?.list("/jobs", query)?;
    jobs.reverse();
    context.answer(&jobs, |jobs| table(jobs))
}

/// The oldest first, so that the latest are at the bottom of a terminal.
pub(super) fn fetch_results(client: &Client, query: &ResultQuery) -> Result<Vec<TestResult>> {
    let mut results: Vec<TestResult> = client.list("/results", query)?;
    results.reverse();
    Ok(results)
}

/// Jobs that ran at the same time are not interleaved.
pub(super) fn results_table(results: &[TestResult]) -> String {
    let mut first_of_job = std::collections::HashMap::new();
    let mut placed: Vec<(usize, &TestResult)> = Vec::new();
    for (index, result) in results.iter().enumerate() {
        placed.push((result.job_id.map_or(index, |job| *first_of_job.entry(job).or_insert(index)), result));
    }
    placed.sort_by_key(|(place, _)| *place);
    table::results(&placed.into_iter().map(|(_, result)| result.clone()).collect::<Vec<_>>())
}

pub(super) fn list_results(context: &Context, query: &ResultQuery) -> Result<ExitCode> {
    context.answer(&fetch_results(&context.client()?, query)?, |results| results_table(results))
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
