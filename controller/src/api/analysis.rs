//! Findings, comparisons and histories.

use axum::Json;
use axum::extract::{OriginalUri, State};
use axum::response::Response;
use axum_extra::extract::Query;
use benchfleet_analysis::Timeline;
use benchfleet_analysis::compare::Comparison;
use benchfleet_analysis::findings::Finding;
use utoipa_axum::routes;

use super::Routes;
use super::reply::{Answer, paged};
use crate::http::AppState;
use crate::model::{KindQuery, LayoutQuery, SetupQuery, SubjectQuery, Window};
use crate::operations::analysis;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_findings)).routes(routes!(compare)).routes(routes!(list_histories))
}

/// Lists the findings, the most important first
#[utoipa::path(get, path = "/findings", params(SubjectQuery, KindQuery, Window), responses((status = OK, body = Vec<Finding>)))]
async fn list_findings(
    State(app): AppState,
    Query(subject): Query<SubjectQuery>,
    Query(KindQuery { kind }): Query<KindQuery>,
    OriginalUri(uri): OriginalUri,
    Query(window): Query<Window>,
) -> Result<Response> {
    let filter = analysis::filter(&app, &subject, &SetupQuery::default()).await?;
    Ok(paged(&uri, analysis::findings(&app, &filter, kind, &window).await?))
}

/// Compares setups in a table of rows by tests
///
/// `limit` counts rows, and `after` is how many to pass over.
#[utoipa::path(
    get,
    path = "/comparison",
    params(SubjectQuery, SetupQuery, LayoutQuery, Window),
    responses((status = OK, body = Comparison))
)]
async fn compare(
    State(app): AppState,
    Query(subject): Query<SubjectQuery>,
    Query(setup): Query<SetupQuery>,
    Query(layout): Query<LayoutQuery>,
    Query(window): Query<Window>,
) -> Answer<Comparison> {
    let filter = analysis::filter(&app, &subject, &setup).await?;
    analysis::comparison(&app, &filter, &layout, &window).await.map(Json)
}

/// Gives the most recently extended histories that match, with their change points
#[utoipa::path(get, path = "/histories", params(SubjectQuery, SetupQuery), responses((status = OK, body = Vec<Timeline>)))]
async fn list_histories(
    State(app): AppState,
    Query(subject): Query<SubjectQuery>,
    Query(setup): Query<SetupQuery>,
) -> Answer<Vec<Timeline>> {
    let filter = analysis::filter(&app, &subject, &setup).await?;
    analysis::histories(&app, &filter).await.map(Json)
}
