//! Setups side by side, with the controls that filter and arrange them.

use askama::Template;

use crate::parts::{Choice, Comparison, Link, Matrix, Pager, Switch};
use crate::{Page, Section};

#[derive(Template)]
#[template(path = "pages/compare.html")]
pub struct ComparePage {
    pub controls: CompareControls,
    pub views: Switch,
    pub scales: Switch,
    pub figures: Figures,
    pub total_rows: u64,
    /// What a reader must know about the figures.
    pub notes: Vec<String>,
    pub pager: Pager,
    pub exports: Vec<Link>,
}

pub enum Figures {
    Table(Comparison),
    Matrices(Vec<Matrix>),
    /// Nothing matches.
    None,
}

pub struct CompareControls {
    /// The filters in force. Each leads to the view without it.
    pub active: Vec<Link>,
    /// The part of the address that the form has no field for.
    pub kept: Vec<(String, String)>,
    pub filters: Vec<FilterMenu>,
    pub since: String,
    pub until: String,
    pub groups: Vec<Choice>,
}

pub struct FilterMenu {
    label: String,
    key: &'static str,
    choices: Vec<Choice>,
}

impl FilterMenu {
    /// Picking one of `others` adds it to the values that are `chosen` already.
    pub fn new(label: String, key: &'static str, chosen: usize, others: impl Iterator<Item = Choice>) -> Self {
        let first = if chosen == 0 { "Any".to_owned() } else { format!("{chosen} chosen") };
        Self { label, key, choices: [Choice::new("", first, true)].into_iter().chain(others).collect() }
    }

    pub fn offers_a_choice(&self) -> bool {
        self.choices.len() > 1
    }
}

impl CompareControls {
    /// With no results at all, there is nothing to choose.
    fn is_of_use(&self) -> bool {
        !self.filters.is_empty() || !self.active.is_empty()
    }

    fn is_grouped(&self) -> bool {
        self.groups.iter().any(|group| group.is_chosen)
    }
}

impl Page for ComparePage {
    const SECTION: Option<Section> = Some(Section::Compare);

    fn title(&self) -> String {
        "Compare".to_owned()
    }
}
