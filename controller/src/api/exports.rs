//! Results on their way out: exports, the report, and the figures for Prometheus.

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::Query;
use benchfleet_formats::ExportFormat;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::dashboard::report;
use crate::http::AppState;
use crate::model::{RedactionQuery, ResultQuery};
use crate::operations;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(export_results)).routes(routes!(write_report))
}

/// Writes the comparison and the findings as one self-contained page
#[utoipa::path(
    get,
    path = "/report",
    params(ResultQuery, RedactionQuery),
    responses((status = OK, body = String, content_type = "text/html"))
)]
async fn write_report(
    State(app): AppState,
    Query(query): Query<ResultQuery>,
    Query(RedactionQuery { redact }): Query<RedactionQuery>,
) -> Result<Response> {
    report::of_query(&app, &query, redact.unwrap_or_default()).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// json, csv or markdown
    #[param(value_type = String)]
    format: ExportFormat,
}

/// Streams all the results that match, unpaged
#[utoipa::path(get, path = "/export", params(Wanted, ResultQuery), responses((status = OK, body = String)))]
async fn export_results(
    State(app): AppState,
    Query(Wanted { format }): Query<Wanted>,
    Query(query): Query<ResultQuery>,
) -> Result<Response> {
    let chunks = operations::export::export(app, format, &query).await?;
    Ok(([(CONTENT_TYPE, format.media_type())], Body::from_stream(chunks)).into_response())
}

/// It stands at `/metrics`, where Prometheus looks, and so outside the OpenAPI document.
pub(super) async fn metrics(State(app): AppState) -> Result<Response> {
    let text = operations::metrics::metrics(&app).await?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}
