//! The dashboard's routes.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum_extra::extract::CookieJar;
use benchfleet_proto::secret::Secret;
use serde::Deserialize;

use crate::app::App;
use crate::http::{AppState, auth};
use crate::operations::access;
use crate::problem::Problem;

/// Those that need a credential.
pub(crate) fn pages() -> Router<Arc<App>> {
    Router::new()
}

/// Those that need none.
pub(crate) fn public() -> Router<Arc<App>> {
    Router::new().route(access::SIGN_IN_PATH, get(sign_in))
}

/// The page for a visitor who is not let in.
pub(crate) fn refusal(problem: &Problem) -> Response {
    (problem.status(), problem.to_string()).into_response()
}

#[derive(Deserialize)]
struct Link {
    token: Secret,
}

async fn sign_in(State(app): AppState, Query(link): Query<Link>) -> Response {
    match access::sign_in(&app, &link.token).await {
        Ok(session) => (CookieJar::new().add(auth::session_cookie(&app, &session)), Redirect::to("/")).into_response(),
        Err(problem) => refusal(&problem),
    }
}
