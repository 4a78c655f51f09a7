//! Calls the JSON API of a running controller.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use benchfleet_proto::Invalid;
use benchfleet_proto::secret::Secret;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Body;
use ureq::http::{Method, Request, Response};

use crate::api::PREFIX;
use crate::api::reply::Failure;
use crate::data_dir::{Contact, DataDir};
use crate::limits;

const CONNECT_DEADLINE: Duration = Duration::from_secs(10);
const ANSWER_DEADLINE: Duration = Duration::from_secs(600);

pub(super) struct Client {
    pub(super) url: String,
    token: Secret,
    http: ureq::Agent,
}

/// A name as one part of a path.
pub(super) fn part(name: &str) -> String {
    utf8_percent_encode(name, NON_ALPHANUMERIC).to_string()
}

impl Client {
    pub(super) fn find(data: &DataDir) -> Result<Self> {
        let setting = |name| std::env::var(name).ok().filter(|value: &String| !value.is_empty());
        let token = setting("BENCHFLEET_TOKEN").map(|token| Secret::from(token.trim()));
        match (setting("BENCHFLEET_URL"), token, data.contact()) {
            (Some(url), Some(token), _) => Ok(Self::new(&url, token)),
            // The folder's own token is never sent anywhere else.
            (Some(_), None, _) => bail!(Invalid::new(
                "BENCHFLEET_URL needs BENCHFLEET_TOKEN; make one with `benchfleet token create NAME`"
            )),
            (None, token, Some(Contact { url, token: local, .. })) => Ok(Self::new(&url, token.unwrap_or(local))),
            (None, _, None) => bail!(
                "no controller has run from {}. Start one with `benchfleet up`, or set BENCHFLEET_URL and BENCHFLEET_TOKEN",
                data.path().display()
            ),
        }
    }

    pub(super) fn new(url: &str, token: Secret) -> Self {
        let http = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_connect(Some(CONNECT_DEADLINE))
            .timeout_recv_response(Some(ANSWER_DEADLINE))
            .build();
        Self { url: url.trim_end_matches('/').to_owned(), token, http: http.into() }
    }

    fn prepare(&self, method: Method, path: &str) -> ureq::http::request::Builder {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        request.header("authorization", format!("Bearer {}", self.token.reveal()))
    }

    /// `path` is whole, with its query.
    pub(super) fn request(&self, method: Method, path: &str, json: Option<Vec<u8>>) -> Result<Response<Body>> {
        let request = self.prepare(method, path);
        self.accepted(match json {
            Some(json) => self.http.run(request.header("content-type", "application/json").body(json)?),
            None => self.http.run(request.body(())?),
        })
    }

    pub(super) fn upload<T: DeserializeOwned>(&self, path: &str, file: &[u8]) -> Result<T> {
        let request = self.prepare(Method::POST, &format!("{PREFIX}{path}"));
        read(self.accepted(self.http.run(request.header("content-type", "application/octet-stream").body(file)?))?)
    }

    pub(super) fn download(&self, path: &str) -> Result<impl Read + use<>> {
        Ok(self.request(Method::GET, &format!("{PREFIX}{path}"), None)?.into_body().into_reader())
    }

    /// A refusal becomes an error that says what the controller said.
    fn accepted(&self, sent: Result<Response<Body>, ureq::Error>) -> Result<Response<Body>> {
        let mut response = sent.with_context(|| {
            format!("no controller answers at {}; is `benchfleet up` or `serve` running?", self.url)
        })?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let message =
            response.body_mut().read_json().map_or_else(|_| status.to_string(), |failure: Failure| failure.error);
        match status.as_u16() {
            400 | 404 | 413 | 422 => Err(Invalid(message).into()),
            _ => Err(anyhow!(message)),
        }
    }

    pub(super) fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        read(self.request(Method::GET, &format!("{PREFIX}{path}"), None)?)
    }

    pub(super) fn delete<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        read(self.request(Method::DELETE, &format!("{PREFIX}{path}"), None)?)
    }

    pub(super) fn send<T: DeserializeOwned>(&self, method: Method, path: &str, body: &impl Serialize) -> Result<T> {
        read(self.request(method, &format!("{PREFIX}{path}"), Some(serde_json::to_vec(body)?))?)
    }

    pub(super) fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        self.send(Method::POST, path, body)
    }

    /// Every page of a list.
    pub(super) fn list<T: DeserializeOwned>(&self, path: &str, query: &impl Serialize) -> Result<Vec<T>> {
        let mut next =
            Some(format!("{PREFIX}{path}?limit={}&{}", limits::LARGEST_PAGE, serde_html_form::to_string(query)?));
        let mut items = Vec::new();
        while let Some(path) = next {
            let response = self.request(Method::GET, &path, None)?;
            let link = response.headers().get("link").and_then(|link| link.to_str().ok());
            next = link.and_then(|link| link.strip_prefix('<')?.split_once('>')).map(|(path, _)| path.to_owned());
            items.extend(read::<Vec<T>>(response)?);
        }
        Ok(items)
    }
}

fn read<T: DeserializeOwned>(response: Response<Body>) -> Result<T> {
    let body = std::io::BufReader::new(response.into_body().into_reader());
    serde_json::from_reader(body).context("can't read the controller's answer")
}
