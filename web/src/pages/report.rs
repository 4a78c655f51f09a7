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
    /// Passes each text that could hold something private through `hide`.
    pub fn redact(&mut self, mut hide: impl FnMut(&str) -> String) {
        let mut texts: Vec<&mut String> = self.notes.iter_mut().collect();
        texts.extend(self.comparison.columns.iter_mut().map(|column| &mut column.title));
        texts.extend(self.comparison.rows.iter_mut().flat_map(|row| &mut row.labels).map(|label| &mut label.text));
        for finding in &mut self.findings.items {
            texts.extend([&mut finding.headline, &mut finding.detail]);
            texts.extend(finding.sides.iter_mut().chain(&mut finding.settle));
            texts.extend(finding.effects.iter_mut().flat_map(|effect| [&mut effect.test, &mut effect.explanation]));
        }
        for text in texts {
            *text = hide(text);
        }
    }

    /// Leaves out every link, since a reader has no dashboard for it to lead to.
    pub fn into_html(mut self) -> askama::Result<String> {
        for row in &mut self.comparison.rows {
            row.labels.iter_mut().for_each(|label| label.href = None);
            row.cells.iter_mut().flatten().for_each(|cell| cell.href = None);
        }
        for finding in &mut self.findings.items {
            (finding.settle_href, finding.evidence_href) = (None, None);
        }
        self.render()
    }
}
