//! The comparison page. Its address holds the filters, the metric, the grouping, the baseline and the scale.

use benchfleet_analysis::compare::{self, Baseline, Layout};
use benchfleet_analysis::{Factor, Selection};
use benchfleet_web::Scale;
use benchfleet_web::pages::{ComparePage, Figures};
use benchfleet_web::parts::Pager;
use tokio::task::block_in_place;

use super::address::{AFTER, Address};
use super::filters::{self, Extras, GROUP, METRIC};
use super::reply::{Reply, Visit, in_parallel};
use super::views::figures::{self, Style};
use crate::app::App;
use crate::operations::analysis;
use crate::problem::Result;

/// Of each subject.
pub(super) const ROWS: usize = 25;

const VIEWS: [(&str, &str); 3] =
    [("", "Table"), ("interfaces", "Drives × interfaces"), ("machines", "Drives × machines")];
const SCALES: [(&str, &str); 2] = [("", "Linear"), ("log", "Log")];

pub(super) async fn show(visit: Visit, address: Address) -> Reply {
    let app = &visit.app;
    let (layout, views) = (layout_in(app, &address).await?, address.switch("View", "view", &VIEWS)?);
    let (query, selection) = filters::selection_in(app, &address).await?;
    let form = in_parallel({
        let (app, address) = (app.clone(), address.clone());
        async move { filters::form(&app, &address, &query, Extras::MetricAndGroups).await }
    });
    let (figures, most_rows) = block_in_place(|| figures_of(&selection, &layout, &address));
    visit.show(&ComparePage {
        form: form.await?,
        views,
        scales: address.switch("Scale", "scale", &SCALES)?,
        figures,
        pager: pager(&address, &layout, most_rows),
        exports: super::exports::of_comparison(&address),
    })
}

/// With how many rows the longest table has, on all pages.
fn figures_of(selection: &Selection, layout: &Layout, address: &Address) -> (Figures, usize) {
    let Some(view) = address.get("view") else {
        let found = compared(selection, layout);
        let tables =
            figures::tables(&found, &Style { scale: scale_in(address), address: Some(address), ..Style::default() });
        return (if found.rows.is_empty() { Figures::None } else { Figures::Tables(tables) }, longest(&found));
    };
    let across = if view == "machines" { Factor::Machine } else { Factor::Interface };
    let (matrices, drives) = figures::matrices(selection, layout, &across);
    (if matrices.is_empty() { Figures::None } else { Figures::Matrices(matrices) }, drives)
}

pub(super) fn longest(found: &compare::Comparison) -> usize {
    found.subjects.iter().map(|subject| subject.rows).max().unwrap_or(0)
}

pub(super) async fn layout_in(app: &App, address: &Address) -> Result<Layout> {
    address.allow(&[&filters::KEYS[..], &[METRIC, GROUP, "sort", "baseline", "scale", "view", AFTER]].concat())?;
    Ok(Layout {
        group_by: analysis::factors_named(app, &address.all(GROUP)).await?,
        sort: address.get("sort").map(str::to_owned),
        baseline: address.get("baseline").map(|text| Baseline::Named(text.to_owned())),
        offset: address.parse(AFTER)?.unwrap_or(0),
        limit: ROWS,
        pages_each_subject: true,
    })
}

pub(super) fn scale_in(address: &Address) -> Scale {
    if address.get("scale") == Some("log") { Scale::Log } else { Scale::Linear }
}

/// A baseline that a new filter has hidden is no reason to show nothing.
pub(super) fn compared(selection: &Selection, layout: &Layout) -> compare::Comparison {
    selection.compare(layout).unwrap_or_else(|_| {
        let mut found = selection.compare(&Layout { baseline: None, ..layout.clone() }).unwrap_or_default();
        found.notes.push("The baseline is none of these rows, so there are no ratios.".to_owned());
        found
    })
}

pub(super) fn pager(address: &Address, layout: &Layout, total_rows: usize) -> Pager {
    address.pager(Some(layout.offset.saturating_add(layout.limit)).filter(|next| *next < total_rows))
}
