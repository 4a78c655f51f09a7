//! What a figure measures: a test, and the metric that it is ranked by.

use std::collections::BTreeSet;
use std::sync::Arc;

use benchfleet_proto::measurement::Better;
use benchfleet_proto::test::Test;
use benchfleet_proto::test::disk::Pattern;
use benchfleet_proto::units::Unit;
use serde::{Deserialize, Serialize};

use crate::Factor;
use crate::mark::Mark;

/// One test with all its parameters. Many results share it.
#[derive(Debug, PartialEq)]
pub struct Measure {
    pub test: Arc<Test>,
    pub column: Column,
    pub(crate) column_mark: Mark,
}

/// What the tests that are ranked together have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Column {
    pub key: String,
    pub title: String,
    pub metric: String,
    pub unit: Unit,
    pub better: Better,
}

impl Measure {
    /// `unit` and `better` are those of the test's headline metric. `None` if its kind has none.
    pub fn new(test: Test, unit: Unit, better: Better) -> Option<Arc<Self>> {
        let metric = (*test.headlines().first()?).to_owned();
        let column = Column { key: test.key(), title: test.title(), metric, unit, better };
        Some(Arc::new(Self { test: Arc::new(test), column_mark: Mark::of(&column.key), column }))
    }

    pub(crate) fn pattern(&self) -> Option<Pattern> {
        self.test.text("pattern")?.parse().ok()
    }

    /// Sorts as a review's table does: random before sequential, reads first, small blocks and queues first.
    pub(crate) fn order(&self) -> impl Ord + '_ {
        let pattern = self.pattern().map(|pattern| (!pattern.is_random(), pattern as u8));
        let sizes = ["block", "queue_depth", "threads"].map(|name| self.test.count(name));
        (pattern.is_none(), pattern, sizes, &self.column.key)
    }

    /// The parameters in which two tests of one column differ. More repeats measure the same thing.
    pub(crate) fn differences(&self, other: &Self) -> BTreeSet<Factor> {
        let (ours, theirs) = (&self.test.parameters, &other.test.parameters);
        let names = ours.keys().chain(theirs.keys()).filter(|name| *name != "repeat");
        names.filter(|name| ours.get(*name) != theirs.get(*name)).map(|name| Factor::Parameter(name.clone())).collect()
    }
}

impl Column {
    /// Whether the text is its key, or a part of its title in any letter case.
    pub(crate) fn answers_to(&self, text: &str) -> bool {
        self.key == text || self.title.to_lowercase().contains(&text.to_lowercase())
    }

    /// A value turned so that larger is better.
    pub(crate) fn merit(&self, value: f64) -> f64 {
        match self.better {
            Better::Higher => value,
            Better::Lower => -value,
        }
    }
}
