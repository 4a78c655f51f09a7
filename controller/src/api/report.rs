//! The report: one page of HTML that stands alone.

use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::routes;

use super::Routes;
use crate::dashboard::report;
use crate::http::AppState;
use crate::model::{RedactionQuery, ResultQuery};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(write_report))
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
