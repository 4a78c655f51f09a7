//! `results`, and the table that `--wait` ends with too.

use std::collections::HashMap;
use std::process::ExitCode;

use anyhow::Result;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::{program, table};

use super::Context;
use super::client::Client;
use crate::model::ResultQuery;

/// The oldest first, so that the latest are at the bottom of a terminal.
pub(super) fn fetch(client: &Client, query: &ResultQuery) -> Result<Vec<TestResult>> {
    let mut results: Vec<TestResult> = client.list("/results", query)?;
    results.reverse();
    Ok(results)
}

/// Jobs that ran at the same time are not interleaved.
pub(super) fn as_table(results: &[TestResult]) -> String {
    let mut first_of_job = HashMap::new();
    let mut placed: Vec<(usize, &TestResult)> = Vec::new();
    for (index, result) in results.iter().enumerate() {
        placed.push((result.job_id.map_or(index, |job| *first_of_job.entry(job).or_insert(index)), result));
    }
    placed.sort_by_key(|(place, _)| *place);
    table::results(&placed.into_iter().map(|(_, result)| result.clone()).collect::<Vec<_>>())
}

pub(super) fn list(context: &Context, query: &ResultQuery) -> Result<ExitCode> {
    let results = fetch(&context.client()?, query)?;
    if results.is_empty() {
        program::say("No result matches. Use fewer filters, or measure something with `benchfleet run quick`.");
    }
    context.answer(&results, |results| as_table(results))
}
