//! The self-contained HTML report. It shows names and figures only: no serial number, no path and no link back.

use std::collections::HashSet;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use benchfleet_analysis::compare::{Filter, Layout};
use benchfleet_analysis::findings::Analysis;
use benchfleet_analysis::{Evidence, Factor};
use benchfleet_formats::Redactor;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;
use benchfleet_web::Scale;
use benchfleet_web::pages::Report;

use super::compare;
use super::views::{figures, findings};
use crate::app::App;
use crate::model::{Redaction, ResultQuery, Window};
use crate::problem::{Problem, Result};
use crate::rules::anonymity;
use crate::{limits, operations};

const MOST_ROWS: usize = 200;
const MOST_FINDINGS: usize = 20;
const MOST_SOURCES: usize = 20;

/// What a report shows of an analysis.
#[derive(Default)]
pub(super) struct View {
    pub(super) filter: Filter,
    pub(super) layout: Layout,
    pub(super) scale: Scale,
    pub(super) redaction: Redaction,
}

/// The controller's own analysis serves where it can. It knows nothing of jobs, and its sentences name machines.
pub(crate) async fn of_query(app: &App, query: &ResultQuery, redaction: Redaction) -> Result<Response> {
    if let Some((subject, setup)) = query.of_setups().filter(|_| redaction != Redaction::Machines) {
        let filter = operations::analysis::filter(app, &subject, &setup).await?;
        let view = View { filter, redaction, ..View::default() };
        return app.with_analysis(|analysis| view.download(analysis)).await?;
    }
    let mut results = all_results(app, query).await?;
    if redaction == Redaction::Machines {
        anonymity::number_the_machines(&mut results);
    }
    View { redaction, ..View::default() }.download(&Analysis::from(Evidence::of_results(&results)))
}

async fn all_results(app: &App, query: &ResultQuery) -> Result<Vec<TestResult>> {
    let mut results = Vec::new();
    let mut window = Window::first(limits::LARGEST_PAGE);
    while results.len() < limits::REPORTED_RESULTS {
        let page = operations::results::list(app, query, &window).await?;
        results.extend(page.items);
        if page.next.is_none() {
            return Ok(results);
        }
        window.after = page.next;
    }
    let most = limits::REPORTED_RESULTS;
    Err(Problem::Invalid(format!("such a report can cover at most {most} results; add a filter, such as --since")))
}

impl View {
    pub(super) fn download(&self, analysis: &Analysis) -> Result<Response> {
        let mut report = self.report(analysis);
        if self.redaction != Redaction::None {
            let mut redactor = Redactor::default();
            report.redact(|text| redactor.redact(text));
        }
        let html = report.into_html().map_err(|error| Problem::Unavailable(format!("the report failed: {error}")))?;
        Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=benchfleet-report.html")], Html(html)).into_response())
    }

    fn report(&self, analysis: &Analysis) -> Report {
        let evidence = analysis.evidence();
        let layout = Layout { offset: 0, limit: MOST_ROWS, ..self.layout.clone() };
        let found = compare::compared(evidence, &self.filter, &layout);
        let mut notes = compare::notes(&found);
        if found.total_rows > MOST_ROWS {
            notes.push(format!("These are the best {MOST_ROWS} of {} rows.", found.total_rows));
        }
        let sources = evidence.choices(&self.filter, &Factor::Source, MOST_SOURCES);
        Report {
            made_at: Timestamp::now(),
            comparison: figures::comparison(&found, &[], self.scale),
            notes,
            findings: findings::list(analysis.findings(&self.filter).into_iter().take(MOST_FINDINGS), &HashSet::new()),
            sources: sources.into_iter().map(|source| source.label.name).collect(),
        }
    }
}
