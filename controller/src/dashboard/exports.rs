//! Taking a view out of the dashboard, as a file.

use axum::http::header;
use axum::response::{Html, IntoResponse};
use benchfleet_analysis::findings::Analysis;
use benchfleet_web::parts::Link;

use super::address::Address;
use super::reply::{Reply, Visit};
use super::{compare, filters, report};
use crate::operations;

pub(super) fn of_comparison(address: &Address) -> Vec<Link> {
    vec![Link::new("Report (HTML)", address.at("/compare/report").to_string())]
}

pub(super) fn of_results(_address: &Address) -> Vec<Link> {
    Vec::new()
}

pub(super) async fn report(visit: Visit, address: Address) -> Reply {
    let (layout, filter) = (compare::layout_in(&address)?, filters::read(&address)?);
    let write = |analysis: &Analysis| report::html(analysis, &filter, &layout, compare::scale_in(&address));
    let html = operations::analysis::with(&visit.app, write).await??;
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=benchfleet-report.html")], Html(html)).into_response())
}
