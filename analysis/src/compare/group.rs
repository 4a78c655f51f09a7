//! Setups that agree on some factors, and so share a row or a cell.

use std::collections::{HashMap, HashSet};

use benchfleet_proto::secret::Digest;

use super::{Cell, Filter, Label};
use crate::evidence::group_by;
use crate::{Ceiling, Column, Factor, Figure, Measure, Record, Setup};

const CACHED: &str = "Marked cached: memory answered, not the drive.";
const KEY_CHARS: usize = 12;

/// Never empty, and the most recently tested first.
pub(super) struct Group<'a> {
    pub records: Vec<&'a Record>,
}

impl<'a> Group<'a> {
    pub(super) fn all(records: &[&'a Record], factors: &[Factor]) -> Vec<Self> {
        let identities = |record: &&'a Record| factors.iter().map(|f| record.setup.identity(f)).collect::<Vec<_>>();
        let mut groups = group_by(records.iter().copied(), identities);
        for records in &mut groups {
            records.sort_by_key(|record| std::cmp::Reverse(record.last));
        }
        groups.into_iter().map(|records| Self { records }).collect()
    }

    pub(super) fn setup(&self) -> &'a Setup {
        &self.records[0].setup
    }

    pub(super) fn key(&self, factors: &[Factor]) -> String {
        let identities: Vec<_> =
            factors.iter().map(|factor| self.setup().identity(factor).unwrap_or_default()).collect();
        let digest: String = Digest::of(identities.join("\n").as_bytes()).into();
        digest.chars().take(KEY_CHARS).collect()
    }

    pub(super) fn label(&self, factor: &Factor) -> Option<Label> {
        let setup = self.setup();
        Some(Label { name: setup.name(factor)?.into_owned(), value: setup.identity(factor)?.into_owned() })
    }

    /// The figures that count: ranked ones if there are any, and none that an upgrade has outdated.
    fn parts(&self, column: &Column, filter: &Filter) -> Vec<(&'a Setup, Figure)> {
        let figure_of = |record: &&'a Record| Some((&record.setup, filter.figure_of(record.history(&column.key)?)?));
        let mut parts: Vec<_> = self.records.iter().filter_map(figure_of).collect();
        if parts.len() > 1 {
            let cached = parts.iter().all(|(_, figure)| figure.cached);
            let mut lineages = HashSet::new();
            parts.retain(|(setup, figure)| figure.cached == cached && lineages.insert(setup.lineage()));
        }
        parts
    }

    pub(super) fn figure(&self, column: &Column, filter: &Filter) -> Option<Figure> {
        let figures: Vec<Figure> = self.parts(column, filter).into_iter().map(|(_, figure)| figure).collect();
        Figure::median_of(&figures)
    }

    pub(super) fn cell(&self, column: &Column, filter: &Filter) -> Option<Cell> {
        let figure = self.figure(column, filter)?;
        let setup = self.setup();
        let one_interface = self.records.iter().all(|record| record.setup.interface == setup.interface);
        Some(Cell {
            figure,
            unranked: figure.cached.then(|| CACHED.to_owned()),
            against_baseline: None,
            ceiling: Ceiling::for_column(setup, column).filter(|_| one_interface),
        })
    }

    pub(super) fn mixed(&self) -> Vec<Factor> {
        let first = self.setup();
        let varies = |factor: &Factor| self.records.iter().any(|record| !record.setup.agrees(first, factor));
        super::USUAL_GROUPS.into_iter().filter(varies).collect()
    }
}

/// The tests that the records have within the filter, the most measured first.
pub(super) fn measures_of<'a>(records: &[&'a Record], filter: &Filter) -> Vec<&'a Measure> {
    let mut counts: HashMap<&str, (&Measure, usize)> = HashMap::new();
    for history in records.iter().flat_map(|record| &record.histories) {
        if !filter.within_dates(history).is_empty() {
            counts.entry(&history.column().key).or_insert((&history.measure, 0)).1 += 1;
        }
    }
    let mut counted: Vec<_> = counts.into_values().filter(|(measure, _)| filter.admits_test(measure)).collect();
    counted.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.order().cmp(&b.0.order())));
    counted.into_iter().map(|(measure, _)| measure).collect()
}

/// The best first, then those whose figure is cached, then those with none.
pub(super) fn ranked<'a>(groups: Vec<Group<'a>>, column: &Column, filter: &Filter) -> Vec<Group<'a>> {
    let standing = |group: &Group| match group.figure(column, filter) {
        Some(figure) if !figure.cached => (2, column.merit(figure.value)),
        Some(_) => (1, 0.0),
        None => (0, 0.0),
    };
    let mut standings: Vec<_> = groups.into_iter().map(|group| (standing(&group), group)).collect();
    standings.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    standings.into_iter().map(|(_, group)| group).collect()
}
