//! `findings` and `check`.

use std::process::ExitCode;

use anyhow::Result;
use benchfleet_analysis::findings::{Finding, Kind};
use benchfleet_proto::program::say;
use clap::Args;

use super::{Context, show};
use crate::model::SubjectQuery;

const SCREENFUL: usize = 10;

#[derive(Args)]
pub(super) struct Findings {
    #[command(flatten)]
    subject: SubjectQuery,
    /// Print all of them, as --json does, and not only the most important ten
    #[arg(long)]
    all: bool,
}

impl Findings {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let client = context.client()?;
        if self.all || context.json {
            return context.answer(&client.list("/findings", &self.subject)?, |findings| paragraphs(findings));
        }
        let query = serde_html_form::to_string(&self.subject)?;
        let mut findings: Vec<Finding> = client.get(&format!("/findings?limit={}&{query}", SCREENFUL + 1))?;
        let has_more = findings.len() > SCREENFUL;
        findings.truncate(SCREENFUL);
        let status = context.answer(&findings, |findings| paragraphs(findings))?;
        if findings.is_empty() {
            say(
                "There are no findings. They come with results: try `benchfleet run quick` or `benchfleet import FILE`.",
            );
        } else if has_more {
            say("\nThese are the most important. --all prints the rest.");
        }
        Ok(status)
    }
}

pub(super) fn check(context: &Context, subject: &SubjectQuery) -> Result<ExitCode> {
    #[derive(serde::Serialize)]
    struct Query<'a> {
        #[serde(flatten)]
        subject: &'a SubjectQuery,
        kind: Kind,
    }
    let regressions: Vec<Finding> = context.client()?.list("/findings", &Query { subject, kind: Kind::Regression })?;
    context.answer(&regressions, |regressions| paragraphs(regressions))?;
    if regressions.is_empty() {
        say("There is no regression.");
        return Ok(ExitCode::SUCCESS);
    }
    Ok(ExitCode::FAILURE)
}

pub(super) fn paragraphs(findings: &[Finding]) -> String {
    let paragraph = |finding: &Finding| {
        let detail = Some(finding.detail()).filter(|detail| !detail.is_empty()).map(|detail| format!("    {detail}"));
        show::lines([finding.headline.clone()].into_iter().chain(detail))
    };
    findings.iter().map(paragraph).collect::<Vec<_>>().join("\n")
}
