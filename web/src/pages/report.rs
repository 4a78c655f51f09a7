//! One page that stands alone, fit to post on a blog: no script, no link back and nothing to fetch.

use askama::Template;
use benchfleet_proto::time::Timestamp;

use crate::assets::STYLES;
use crate::parts::{Comparison, Findings};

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
    /// Leaves out every link, since a reader has no dashboard for it to lead to.
    pub fn into_html(mut self) -> askama::Result<String> {
        for row in &mut self.comparison.rows {
            row.labels.iter_mut().for_each(|label| label.href = None);
            row.cells.iter_mut().flatten().for_each(|cell| cell.href = None);
        }
        for finding in &mut self.findings.items {
            finding.settle_href = None;
            finding.evidence_href = None;
        }
        self.render()
    }
}
