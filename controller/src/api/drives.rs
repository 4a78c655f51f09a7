//! Drives and enclosures.

use axum::Json;
use axum::extract::{OriginalUri, Path, State};
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::routes;

use super::Routes;
use super::reply::{Answer, paged};
use crate::http::AppState;
use crate::model::{Drive, DriveQuery, Enclosure, Merge, Naming, Split, Window};
use crate::operations::{drives, enclosures};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_drives))
        .routes(routes!(show_drive))
        .routes(routes!(nickname_drive))
        .routes(routes!(merge_drive))
        .routes(routes!(split_drive))
        .routes(routes!(dismiss_question))
        .routes(routes!(list_enclosures))
        .routes(routes!(name_enclosure))
}

/// Lists the drives, the newest first
#[utoipa::path(get, path = "/drives", params(DriveQuery, Window), responses((status = OK, body = Vec<Drive>)))]
async fn list_drives(
    State(app): AppState,
    Query(query): Query<DriveQuery>,
    OriginalUri(uri): OriginalUri,
    Query(window): Query<Window>,
) -> Result<Response> {
    Ok(paged(&uri, drives::list(&app, &query, &window).await?))
}

/// Shows a drive, with everywhere that it has been
#[utoipa::path(get, path = "/drives/{name}", responses((status = OK, body = Drive)))]
async fn show_drive(State(app): AppState, Path(name): Path<String>) -> Answer<Drive> {
    drives::show(&app, &name).await.map(Json)
}

/// Gives a drive a nickname
#[utoipa::path(put, path = "/drives/{name}/nickname", responses((status = OK, body = Drive)))]
async fn nickname_drive(State(app): AppState, Path(name): Path<String>, Json(naming): Json<Naming>) -> Answer<Drive> {
    drives::nickname(&app, &name, naming.name).await.map(Json)
}

/// Says that two drives are one
#[utoipa::path(post, path = "/drives/{name}/merge", responses((status = OK, body = Drive)))]
async fn merge_drive(State(app): AppState, Path(name): Path<String>, Json(merge): Json<Merge>) -> Answer<Drive> {
    drives::merge(&app, &name, &merge.into).await.map(Json)
}

/// Makes a new drive of some of a drive's sightings
#[utoipa::path(post, path = "/drives/{name}/split", responses((status = OK, body = Drive)))]
async fn split_drive(State(app): AppState, Path(name): Path<String>, Json(split): Json<Split>) -> Answer<Drive> {
    drives::split(&app, &name, &split.sightings).await.map(Json)
}

/// Answers "Same drive?" with no
#[utoipa::path(delete, path = "/drives/{name}/questions/{other}", responses((status = OK, body = Drive)))]
async fn dismiss_question(State(app): AppState, Path((name, other)): Path<(String, String)>) -> Answer<Drive> {
    drives::dismiss(&app, &name, &other).await.map(Json)
}

/// Lists the docks and adapters that have been seen
#[utoipa::path(get, path = "/enclosures", responses((status = OK, body = Vec<Enclosure>)))]
async fn list_enclosures(State(app): AppState) -> Answer<Vec<Enclosure>> {
    enclosures::list(&app).await.map(Json)
}

/// Names a dock or an adapter
#[utoipa::path(put, path = "/enclosures/{key}/name", responses((status = OK, body = Enclosure)))]
async fn name_enclosure(
    State(app): AppState,
    Path(key): Path<String>,
    Json(naming): Json<Naming>,
) -> Answer<Enclosure> {
    enclosures::name(&app, &key, naming.name).await.map(Json)
}
