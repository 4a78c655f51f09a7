//! Findings: a sentence, its ratios, what else differed, and the run that would settle it.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Badge;
use crate::chart::Share;

#[derive(Default, Template)]
#[template(path = "parts/findings.html")]
pub struct Findings {
    pub items: Vec<Finding>,
}

impl HtmlSafe for Findings {}

pub struct Finding {
    /// The factor that it is about.
    pub topic: Badge,
    pub headline: String,
    /// The rest of its text.
    pub detail: String,
    pub effects: Vec<Effect>,
    pub confounders: Vec<String>,
    /// The form for the run that would settle it, where the fleet can do that run.
    pub settle_href: Option<String>,
    pub evidence_href: Option<String>,
}

pub struct Effect {
    pub test: String,
    /// Larger ÷ smaller.
    pub ratio: f64,
    /// The ratio as the finding's text spells it.
    pub times: String,
    /// Who won, and the ratio's interval.
    pub explanation: String,
    pub is_clear: bool,
}

impl Effect {
    /// Full at tenfold.
    fn length(&self) -> Share {
        Share::new(self.ratio.log10())
    }
}
