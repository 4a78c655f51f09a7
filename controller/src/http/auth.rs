//! Who may come in: a program with a token, or a browser with a session.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use benchfleet_proto::secret::Secret;

use super::AppState;
use crate::app::App;
use crate::operations::access;
use crate::problem::{Problem, Result};
use crate::store::credentials::Kind;
use crate::{dashboard, limits};

/// Cookies ignore ports, so two installations on one host need two names.
fn cookie_name(app: &App) -> String {
    format!("benchfleet_{}", &String::from(app.authority)[..8])
}

pub(crate) fn session_cookie(app: &App, session: &Secret) -> Cookie<'static> {
    let cookie = Cookie::build((cookie_name(app), session.reveal().to_owned()));
    let life = limits::SESSION.try_into().unwrap_or_default();
    cookie.path("/").http_only(true).same_site(SameSite::Lax).max_age(life).build()
}

pub(crate) fn session_in(app: &App, headers: &HeaderMap) -> Option<Secret> {
    CookieJar::from_headers(headers).get(&cookie_name(app)).map(|cookie| Secret::from(cookie.value()))
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// A browser sends its cookie whichever site asks it to, but also says which site that was.
fn is_from_our_own_page(headers: &HeaderMap) -> bool {
    if let Some(site) = text(headers, "sec-fetch-site") {
        return site == "same-origin";
    }
    let origin = text(headers, "origin").and_then(|origin| origin.split_once("://"));
    origin.is_some_and(|(_, host)| Some(host) == text(headers, "host"))
}

async fn check(app: &App, method: &Method, headers: &HeaderMap) -> Result<()> {
    let refuse = |message: &str| Err(Problem::Unauthorized(message.to_owned()));
    if let Some((scheme, token)) = text(headers, header::AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '))
    {
        if scheme.eq_ignore_ascii_case("bearer")
            && access::valid(app, Kind::Token, &Secret::from(token.trim())).await?.is_some()
        {
            return Ok(());
        }
        return refuse("this token is unknown or revoked; make one with `benchfleet token create NAME`");
    }
    let Some(session) = session_in(app, headers) else {
        return refuse("sign in with a link from `benchfleet login`, or send `Authorization: Bearer TOKEN`");
    };
    if access::valid(app, Kind::Session, &session).await?.is_none() {
        return refuse("your session has ended; sign in with a link from `benchfleet login`");
    }
    if !method.is_safe() && !is_from_our_own_page(headers) {
        return refuse("this request came from another site's page, and so was not carried out");
    }
    Ok(())
}

pub(super) async fn guard_api(State(app): AppState, request: Request, next: Next) -> Response {
    match check(&app, &request.method().clone(), &request.headers().clone()).await {
        Ok(()) => next.run(request).await,
        Err(problem) => problem.into_response(),
    }
}

pub(super) async fn guard_pages(State(app): AppState, request: Request, next: Next) -> Response {
    match check(&app, &request.method().clone(), &request.headers().clone()).await {
        Ok(()) => next.run(request).await,
        Err(problem) => dashboard::refusal(&problem),
    }
}
