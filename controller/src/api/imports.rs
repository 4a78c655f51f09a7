//! Imports, exports, and the figures for Prometheus.

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, OriginalUri, Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum_extra::extract::Query;
use benchfleet_formats::ExportFormat;
use benchfleet_proto::ids::ImportId;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::reply::{Answer, paged};
use crate::http::AppState;
use crate::model::{Import, ImportPreview, ImportQuery, ResultQuery, Window};
use crate::operations::{self, imports};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(import_file))
        .routes(routes!(preview_import))
        .layer(DefaultBodyLimit::max(benchfleet_formats::limits::FILE.0 as usize))
        .routes(routes!(list_imports))
        .routes(routes!(show_original))
        .routes(routes!(undo_import))
        .routes(routes!(export_results))
}

/// Imports the file that is the request's body, whole or not at all
#[utoipa::path(
    post,
    path = "/imports",
    params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = OK, body = Import))
)]
async fn import_file(State(app): AppState, Query(query): Query<ImportQuery>, file: Bytes) -> Answer<Import> {
    imports::import(&app, query.name.as_deref().unwrap_or("unnamed"), file, query.options()?).await.map(Json)
}

/// Shows what importing the request's body would store
#[utoipa::path(
    post,
    path = "/imports/preview",
    params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = OK, body = ImportPreview))
)]
async fn preview_import(Query(query): Query<ImportQuery>, file: Bytes) -> Answer<ImportPreview> {
    imports::preview(file, query.options()?).await.map(Json)
}

/// Lists the imports, the latest first
#[utoipa::path(get, path = "/imports", params(Window), responses((status = OK, body = Vec<Import>)))]
async fn list_imports(
    State(app): AppState,
    OriginalUri(uri): OriginalUri,
    Query(window): Query<Window>,
) -> Result<Response> {
    Ok(paged(&uri, imports::list(&app, &window).await?))
}

/// Gives an imported file back as it came
#[utoipa::path(
    get,
    path = "/imports/{id}/original",
    responses((status = OK, body = String, content_type = "application/octet-stream"))
)]
async fn show_original(State(app): AppState, Path(id): Path<ImportId>) -> Result<Response> {
    Ok(([(CONTENT_DISPOSITION, "attachment")], imports::original(&app, id).await?).into_response())
}

/// Undoes an import
#[utoipa::path(delete, path = "/imports/{id}", responses((status = OK, body = Import)))]
async fn undo_import(State(app): AppState, Path(id): Path<ImportId>) -> Answer<Import> {
    imports::undo(&app, id).await.map(Json)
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
