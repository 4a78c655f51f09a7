//! The self-contained HTML report. It shows names and figures only: no serial number, no path and no link back.

use std::collections::HashSet;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use benchfleet_analysis::Factor;
use benchfleet_analysis::compare::{Filter, Layout};
use benchfleet_analysis::findings::Analysis;
use benchfleet_proto::time::Timestamp;
use benchfleet_web::Scale;
use benchfleet_web::pages::Report;

use super::compare;
use super::views::{figures, findings};
use crate::app::App;
use crate::operations;
use crate::problem::{Problem, Result};

const MOST_ROWS: usize = 200;
const MOST_FINDINGS: usize = 20;
const MOST_SOURCES: usize = 20;

pub(crate) async fn download(app: &App, filter: &Filter, layout: &Layout, scale: Scale) -> Result<Response> {
    let html = operations::analysis::with(app, |analysis| html(analysis, filter, layout, scale)).await??;
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=benchfleet-report.html")], Html(html)).into_response())
}

fn html(analysis: &Analysis, filter: &Filter, layout: &Layout, scale: Scale) -> Result<String> {
    let evidence = analysis.evidence();
    let layout = Layout { offset: 0, limit: MOST_ROWS, ..layout.clone() };
    let found = compare::compared(evidence, filter, &layout);
    let mut notes = compare::notes(&found);
    if found.total_rows > MOST_ROWS {
        notes.push(format!("These are the best {MOST_ROWS} of {} rows.", found.total_rows));
    }
    let sources = evidence.choices(filter, &Factor::Source, MOST_SOURCES);
    let report = Report {
        made_at: Timestamp::now(),
        comparison: figures::comparison(&found, &[], scale),
        notes,
        findings: findings::list(analysis.findings(filter).into_iter().take(MOST_FINDINGS), &HashSet::new()),
        sources: sources.into_iter().map(|source| source.label.name).collect(),
    };
    report.into_html().map_err(|error| Problem::Unavailable(format!("the report could not be written: {error}")))
}
