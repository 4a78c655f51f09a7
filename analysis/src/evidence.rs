//! The input of all analysis: each setup, with a history for each test.

use std::collections::BTreeMap;
use std::hash::Hash;

use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;
use foldhash::HashMap;

use crate::compare::USUAL_GROUPS;
use crate::history::History;
use crate::mark::Mark;
use crate::{Factor, Measure, Point, Setup, SetupKey};

/// A setup and what was measured in it.
#[derive(Debug)]
pub struct Record {
    pub(crate) setup: Setup,
    /// Never empty, and in the order of a table's columns.
    pub(crate) histories: Vec<History>,
    pub(crate) first: Timestamp,
    pub(crate) last: Timestamp,
    /// Worked out once, since every table groups all records by these.
    usual_marks: [Mark; USUAL_GROUPS.len()],
    /// All of those as one. It stays the same over upgrades of kernel and firmware.
    pub(crate) lineage: Mark,
}

impl Record {
    /// `None` if there are no points.
    pub fn new(setup: Setup, points: Vec<Point>) -> Option<Self> {
        let first = points.iter().map(|point| point.at).min()?;
        let last = points.iter().map(|point| point.at).max()?;
        let by_column = group_by(&points, |point| point.measure.column_mark);
        let mut histories: Vec<History> =
            by_column.into_iter().filter_map(|points| History::new(points.into_iter().cloned().collect())).collect();
        histories.sort_by(|a, b| a.measure.order().cmp(&b.measure.order()));
        let usual_marks = USUAL_GROUPS.map(|factor| Mark::of(setup.identity(&factor)));
        let lineage = usual_marks.into_iter().reduce(Mark::and)?;
        Some(Self { setup, histories, first, last, usual_marks, lineage })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.histories.iter().flat_map(|history| &history.points)
    }

    /// Equal for records that agree on all these factors.
    pub(crate) fn mark(&self, factors: &[Factor]) -> Mark {
        if factors == USUAL_GROUPS {
            return self.lineage;
        }
        let marks = factors.iter().map(|factor| match USUAL_GROUPS.iter().position(|usual| usual == factor) {
            Some(index) => self.usual_marks[index],
            None => Mark::of(self.setup.identity(factor)),
        });
        marks.reduce(Mark::and).unwrap_or_default()
    }

    /// That of the tests that are ranked with this one.
    pub(crate) fn history(&self, measure: &Measure) -> Option<&History> {
        self.histories.iter().find(|history| history.column_mark == measure.column_mark)
    }
}

#[derive(Debug, Default)]
pub struct Evidence {
    records: BTreeMap<SetupKey, Record>,
}

impl Evidence {
    /// For results that are all at hand, as in a report.
    pub fn of_results<'a>(results: impl IntoIterator<Item = &'a TestResult>) -> Self {
        let measured = results.into_iter().filter_map(|result| Some((result, Point::of(result)?)));
        let by_setup = group_by(measured, |(result, _)| Setup::of(result).key());
        let records = by_setup.into_iter().filter_map(|measured| {
            let setup = Setup::of(measured[0].0);
            Record::new(setup, measured.into_iter().map(|(_, point)| point).collect())
        });
        Self { records: records.map(|record| (record.setup.key(), record)).collect() }
    }

    pub fn get(&self, key: SetupKey) -> Option<&Record> {
        self.records.get(&key)
    }

    /// `None` removes the setup.
    pub(crate) fn replace(&mut self, key: SetupKey, record: Option<Record>) {
        match record {
            Some(record) => self.records.insert(key, record),
            None => self.records.remove(&key),
        };
    }

    pub(crate) fn into_records(self) -> impl Iterator<Item = (SetupKey, Record)> {
        self.records.into_iter()
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }
}

/// Gathers items by a key, with the groups in the order of their first items.
pub(crate) fn group_by<T, K: Eq + Hash>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut positions = HashMap::default();
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(item);
    }
    groups
}
