//! One page that stands alone, fit to post on a blog: no script, no link back and nothing to fetch.

use askama::Template;
use benchfleet_proto::time::Timestamp;

use crate::assets::STYLES;
use crate::parts::{Comparison, Finding, Findings, Row};
use crate::privacy::scrub;

#[derive(Template)]
#[template(path = "pages/report.html")]
pub struct Report {
    pub made_at: Timestamp,
    pub comparison: Comparison,
    pub notes: Vec<String>,
    pub findings: Findings,
    /// The tools that measured.
    pub sources: Vec<String>,
}

impl Report {
    /// Leaves out addresses, user names, and every link, since a reader has no dashboard for it to lead to.
    pub fn into_html(mut self) -> askama::Result<String> {
        self.notes.iter_mut().for_each(scrub);
        self.comparison.columns.iter_mut().for_each(|column| scrub(&mut column.title));
        self.comparison.rows.iter_mut().for_each(publish_row);
        self.findings.items.iter_mut().for_each(publish_finding);
        self.render()
    }
}

fn publish_row(row: &mut Row) {
    for label in &mut row.labels {
        scrub(&mut label.text);
        label.href = None;
    }
    row.cells.iter_mut().flatten().for_each(|cell| cell.href = None);
}

fn publish_finding(finding: &mut Finding) {
    scrub(&mut finding.headline);
    scrub(&mut finding.detail);
    for effect in &mut finding.effects {
        scrub(&mut effect.test);
        scrub(&mut effect.explanation);
    }
    finding.settle_href = None;
    finding.evidence_href = None;
}
