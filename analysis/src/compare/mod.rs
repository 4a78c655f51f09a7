//! Figures side by side: a table of rows by tests, and a matrix of one test.

mod filter;
mod group;
mod matrix;
mod pairs;
mod table;

use serde::{Deserialize, Serialize};

use crate::{Ceiling, Column, Factor, Figure, Measure, Ratio};

pub use filter::{Choice, Filter};
pub use matrix::{Matrix, MatrixRow};
pub use pairs::PairMatrix;

/// What sets rows apart unless something else is asked for. Only upgrades of kernel and firmware are left out.
pub(crate) const USUAL_GROUPS: [Factor; 8] = [
    Factor::Machine,
    Factor::Drive,
    Factor::Interface,
    Factor::Enclosure,
    Factor::Os,
    Factor::Filesystem,
    Factor::Tags,
    Factor::Source,
];

/// Tests side by side in a table, and headings across a matrix.
pub(crate) const MOST_COLUMNS: usize = 12;

/// Which table to build.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// Empty for `USUAL_GROUPS`.
    pub group_by: Vec<Factor>,
    /// The column to rank by: its key, or a part of its title. The most measured, if it is none of them.
    pub sort: Option<String>,
    /// A row's key, or words of its labels that no other row has.
    pub baseline: Option<String>,
    pub offset: usize,
    pub limit: usize,
}

impl Layout {
    /// `measures` has the most measured first.
    fn sort_among<'a>(&self, measures: &[&'a Measure]) -> Option<&'a Measure> {
        let is_named = |measure: &&&Measure| self.sort.as_ref().is_some_and(|text| measure.column.answers_to(text));
        measures.iter().find(is_named).or(measures.first()).copied()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Comparison {
    /// What each row's labels are, in order.
    pub group_by: Vec<Factor>,
    pub columns: Vec<ColumnSummary>,
    /// Tests that match but did not fit, the most measured first.
    pub other_columns: Vec<Column>,
    /// The key of the column that the rows are ranked by.
    pub sort: Option<String>,
    /// One page, the best first. Rows with no ranked figure in the sort column come last.
    pub rows: Vec<Row>,
    pub total_rows: usize,
    /// It may be on another page.
    pub baseline: Option<Row>,
    /// What a reader must know, such as that the figures come from several tools.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct ColumnSummary {
    #[serde(flatten)]
    pub column: Column,
    /// The range of the page's ranked figures, to scale bars by.
    pub least: Option<f64>,
    pub most: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Row {
    /// Short, safe in a URL, and the same for as long as the grouping is.
    pub key: String,
    /// One for each of `group_by`. Null where it is not known.
    pub labels: Vec<Option<Label>>,
    /// One for each column. Null where that test was not run.
    pub cells: Vec<Option<Cell>>,
    /// What varies among the setups that the row sums up.
    pub mixed: Vec<Factor>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Label {
    pub name: String,
    /// What a filter takes: the id of a machine or a drive, and otherwise the name.
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Cell {
    #[serde(flatten)]
    pub figure: Figure,
    /// Why it is shown greyed, and not ranked.
    pub unranked: Option<String>,
    /// This figure ÷ the baseline's.
    pub against_baseline: Option<Ratio>,
    /// Of the link, where the figure is in bytes per second and all its setups share one.
    pub ceiling: Option<Ceiling>,
}
