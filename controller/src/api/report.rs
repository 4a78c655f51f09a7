//! The report: one page of HTML that stands alone.

use axum::extract::State;
use axum::response::Response;
use axum_extra::extract::Query;
use benchfleet_analysis::compare::Layout;
use benchfleet_web::Scale;
use utoipa_axum::routes;

use super::Routes;
use crate::dashboard::report;
use crate::http::AppState;
use crate::model::{SetupQuery, SubjectQuery};
use crate::operations::analysis;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(write_report))
}

/// Writes the comparison and the findings as one self-contained page
#[utoipa::path(
    get,
    path = "/report",
    params(SubjectQuery, SetupQuery),
    responses((status = OK, body = String, content_type = "text/html"))
)]
async fn write_report(
    State(app): AppState,
    Query(subject): Query<SubjectQuery>,
    Query(setup): Query<SetupQuery>,
) -> Result<Response> {
    let filter = analysis::filter(&app, &subject, &setup).await?;
    report::download(&app, &filter, &Layout::default(), Scale::Linear).await
}
