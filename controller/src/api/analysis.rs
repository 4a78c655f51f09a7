//! Findings, comparisons and histories.

use axum::Json;
use axum::extract::{OriginalUri, State};
use axum::response::Response;
use axum_extra::extract::Query;
use benchfleet_analysis::compare::Comparison;
use benchfleet_analysis::findings::Finding;
use benchfleet_analysis::timeline::Timeline;
use utoipa_axum::routes;

use super::Routes;
use super::reply::{Answer, paged};
use crate::http::AppState;
use crate::limits;
use crate::model::{FindingQuery, LayoutQuery, MetricQuery, Redaction, RedactionQuery, ResultQuery, Window};
use crate::operations::{analysis, timelines};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_findings)).routes(routes!(compare)).routes(routes!(list_histories))
}

/// Lists the findings, the most important first
///
/// `kind` also takes a kind of finding, such as `regression`.
#[utoipa::path(
    get,
    path = "/findings",
    params(ResultQuery, MetricQuery, FindingQuery, Window),
    responses((status = OK, body = Vec<Finding>))
)]
async fn list_findings(
    State(app): AppState,
    Query(query): Query<ResultQuery>,
    Query(metric): Query<MetricQuery>,
    Query(options): Query<FindingQuery>,
    OriginalUri(uri): OriginalUri,
    Query(window): Query<Window>,
) -> Result<Response> {
    Ok(paged(&uri, analysis::findings(&app, &query, &options, &metric, &window).await?))
}

/// Compares setups in a table of rows by tests
///
/// `limit` counts rows, and `after` is how many to pass over. Nothing is redacted unless `redact` is given.
#[utoipa::path(
    get,
    path = "/comparison",
    params(ResultQuery, MetricQuery, LayoutQuery, RedactionQuery, Window),
    responses((status = OK, body = Comparison))
)]
async fn compare(
    State(app): AppState,
    Query(query): Query<ResultQuery>,
    Query(metric): Query<MetricQuery>,
    Query(layout): Query<LayoutQuery>,
    Query(RedactionQuery { redact }): Query<RedactionQuery>,
    Query(window): Query<Window>,
) -> Answer<Comparison> {
    let layout = analysis::layout(&app, &layout, &window).await?;
    let (_, selection) = analysis::select(&app, &query, &metric).await?;
    analysis::comparison(&app, selection, &layout, redact.unwrap_or(Redaction::None)).await.map(Json)
}

/// Gives the most recently extended histories that match, with their change points
#[utoipa::path(get, path = "/histories", params(ResultQuery, MetricQuery), responses((status = OK, body = Vec<Timeline>)))]
async fn list_histories(
    State(app): AppState,
    Query(query): Query<ResultQuery>,
    Query(metric): Query<MetricQuery>,
) -> Answer<Vec<Timeline>> {
    let (query, selection) = analysis::select(&app, &query, &metric).await?;
    timelines::of(&app, &selection, &query.scope, limits::HISTORY_POINTS).await.map(Json)
}
