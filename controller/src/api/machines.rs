//! Machines.

use axum::Json;
use axum::extract::{OriginalUri, Path, State};
use axum::response::Response;
use axum_extra::extract::Query;
use utoipa_axum::routes;

use super::Routes;
use super::reply::{Answer, paged};
use crate::http::AppState;
use crate::model::{Machine, MachineChange, Merge, Window};
use crate::operations::machines;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_machines))
        .routes(routes!(show_machine))
        .routes(routes!(change_machine))
        .routes(routes!(revoke_machine))
        .routes(routes!(retire_machine))
        .routes(routes!(merge_machine))
}

/// Lists the machines, by name
#[utoipa::path(get, path = "/machines", params(Window), responses((status = OK, body = Vec<Machine>)))]
async fn list_machines(
    State(app): AppState,
    OriginalUri(uri): OriginalUri,
    Query(window): Query<Window>,
) -> Result<Response> {
    Ok(paged(&uri, machines::list(&app, &window).await?))
}

/// Shows a machine
#[utoipa::path(get, path = "/machines/{name}", responses((status = OK, body = Machine)))]
async fn show_machine(State(app): AppState, Path(name): Path<String>) -> Answer<Machine> {
    machines::show(&app, &name).await.map(Json)
}

/// Renames or relabels a machine
#[utoipa::path(patch, path = "/machines/{name}", responses((status = OK, body = Machine)))]
async fn change_machine(
    State(app): AppState,
    Path(name): Path<String>,
    Json(change): Json<MachineChange>,
) -> Answer<Machine> {
    machines::change(&app, &name, change).await.map(Json)
}

/// Revokes the credential of a machine's agent
#[utoipa::path(post, path = "/machines/{name}/revoke", responses((status = OK, body = Machine)))]
async fn revoke_machine(State(app): AppState, Path(name): Path<String>) -> Answer<Machine> {
    machines::revoke(&app, &name).await.map(Json)
}

/// Revokes a machine that is not expected back
#[utoipa::path(post, path = "/machines/{name}/retire", responses((status = OK, body = Machine)))]
async fn retire_machine(State(app): AppState, Path(name): Path<String>) -> Answer<Machine> {
    machines::retire(&app, &name).await.map(Json)
}

/// Gives a machine's history to another, and deletes it
#[utoipa::path(post, path = "/machines/{name}/merge", responses((status = OK, body = Machine)))]
async fn merge_machine(State(app): AppState, Path(name): Path<String>, Json(merge): Json<Merge>) -> Answer<Machine> {
    machines::merge(&app, &name, &merge.into).await.map(Json)
}
