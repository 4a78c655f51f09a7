//! The dashboard's and the API's port.

pub(crate) mod auth;
mod host;
mod listener;
pub(crate) mod tls;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Response;
use axum::routing::get;
pub(crate) use listener::{Peer, serve};
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::app::App;
use crate::problem::Problem;
use crate::{api, dashboard, limits};

const CONTENT_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// What a handler takes to reach the controller.
pub(crate) type AppState = axum::extract::State<Arc<App>>;

impl Problem {
    pub(crate) fn status(&self) -> StatusCode {
        match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Unauthorized(_) => StatusCode::UNAUTHORIZED,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::TooOften(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

fn router(app: Arc<App>) -> Router {
    let api = api::router().layer(from_fn_with_state(app.clone(), auth::guard_api));
    let pages = dashboard::pages().layer(from_fn_with_state(app.clone(), auth::guard_pages));
    pages
        .merge(api)
        .merge(dashboard::public())
        .layer(from_fn_with_state(app.clone(), host::guard))
        .route("/healthz", get(async || "ok\n"))
        .layer(RequestBodyTimeoutLayer::new(limits::STALL))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(map_response(add_safety_headers))
        .with_state(app)
}

async fn add_safety_headers(mut response: Response) -> Response {
    let safety = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in safety {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
