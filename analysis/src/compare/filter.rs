//! Which setups, tests and dates a comparison covers.

use std::borrow::Cow;

use benchfleet_proto::time::Timestamp;
use foldhash::HashMap;

use super::Label;
use crate::history::History;
use crate::mark::Mark;
use crate::{Ceiling, Evidence, Factor, Figure, Measure, Point, Record, Setup};

#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Each is an id, or a name in any letter case. Values of one factor add to each other, and factors narrow.
    pub values: Vec<(Factor, String)>,
    /// Each is a column's key, or a part of its title. Empty for all.
    pub tests: Vec<String>,
    pub since: Option<Timestamp>,
    /// The first instant that is left out.
    pub until: Option<Timestamp>,
}

/// A value that a filter could take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub label: Label,
    pub setups: usize,
}

impl Filter {
    pub(crate) fn admits(&self, setup: &Setup) -> bool {
        self.admits_values(|factor, value| {
            let mut known = [setup.identity(factor), setup.name(factor)].into_iter().flatten();
            known.any(|text| text.eq_ignore_ascii_case(value))
        })
    }

    /// Whether `has` holds for a value of each factor that the filter names.
    pub(crate) fn admits_values(&self, has: impl Fn(&Factor, &str) -> bool) -> bool {
        let has_one_of =
            |wanted: &Factor| self.values.iter().any(|(factor, value)| factor == wanted && has(factor, value));
        self.values.iter().all(|(factor, _)| has_one_of(factor))
    }

    pub(crate) fn admits_test(&self, measure: &Measure) -> bool {
        self.tests.is_empty() || self.tests.iter().any(|text| measure.column.answers_to(text))
    }

    pub(crate) fn admits_time(&self, at: Timestamp) -> bool {
        self.since.is_none_or(|since| at >= since) && self.until.is_none_or(|until| at < until)
    }

    /// Whether all of the record's results are within the dates.
    pub(super) fn covers(&self, record: &Record) -> bool {
        self.admits_time(record.first) && self.admits_time(record.last)
    }

    /// Whether the record has a result within the dates.
    fn overlaps(&self, record: &Record) -> bool {
        let is_outside = self.since.is_some_and(|since| record.last < since)
            || self.until.is_some_and(|until| record.first >= until);
        let has_one = || record.histories.iter().any(|history| !self.within_dates(history).is_empty());
        !is_outside && (self.admits_time(record.first) || self.admits_time(record.last) || has_one())
    }

    pub(super) fn within_dates<'a>(&self, history: &'a History) -> &'a [Point] {
        let points = history.points.as_slice();
        let end = self.until.map_or(points.len(), |until| points.partition_point(|point| point.at < until));
        let start = self.since.map_or(0, |since| points[..end].partition_point(|point| point.at < since));
        &points[start..end]
    }

    pub(super) fn figure_of(&self, record: &Record, measure: &Measure) -> Option<Figure> {
        let history = record.history(measure)?;
        if self.covers(record) { Some(history.figure) } else { Figure::of_latest(self.within_dates(history)) }
    }
}

impl Evidence {
    pub(crate) fn matching<'a>(&'a self, filter: &Filter) -> impl Iterator<Item = &'a Record> {
        self.records().filter(|record| filter.admits(&record.setup) && filter.overlaps(record))
    }

    /// That of the link of the first setup that matches and has one.
    pub fn ceiling(&self, filter: &Filter) -> Option<Ceiling> {
        self.matching(filter).find_map(|record| Ceiling::of(&record.setup))
    }

    /// The commonest values of a factor among the setups that match. For `Factor::Tags`, each `KEY=VALUE`.
    pub fn choices(&self, filter: &Filter, factor: &Factor, most: usize) -> Vec<Choice> {
        let mut alike: HashMap<Mark, (&Setup, usize)> = HashMap::default();
        for record in self.matching(filter) {
            alike.entry(record.mark(std::slice::from_ref(factor))).or_insert((&record.setup, 0)).1 += 1;
        }
        let mut counts: HashMap<Cow<str>, (Cow<str>, usize)> = HashMap::default();
        for (setup, count) in alike.into_values() {
            if *factor == Factor::Tags {
                for pair in setup.tags.iter().map(|(key, value)| Cow::from(format!("{key}={value}"))) {
                    counts.entry(pair.clone()).or_insert((pair, 0)).1 += count;
                }
            } else if let Some((value, name)) = setup.identity(factor).zip(setup.name(factor)) {
                counts.entry(value).or_insert((name, 0)).1 += count;
            }
        }
        let mut counted: Vec<_> = counts.into_iter().collect();
        counted.sort_unstable_by(|(a, (a_name, a_count)), (b, (b_name, b_count))| {
            (b_count, a_name, a).cmp(&(a_count, b_name, b))
        });
        let choices = counted.into_iter().take(most).map(|(value, (name, setups))| Choice {
            label: Label { name: name.into_owned(), value: value.into_owned() },
            setups,
        });
        choices.collect()
    }
}
