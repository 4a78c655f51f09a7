//! Setups that agree on some factors, and so share a row or a cell.

use benchfleet_proto::secret::Digest;
use foldhash::{HashMap, HashSet};

use super::{Cell, Filter, Label, USUAL_GROUPS};
use crate::evidence::group_by;
use crate::mark::Mark;
use crate::{Ceiling, Factor, Figure, Measure, Record, Setup};

const CACHED: &str = "Marked cached: memory answered, not the drive.";
const KEY_CHARS: usize = 12;

/// Never empty, and the most recently tested first.
pub(super) struct Group<'a> {
    pub records: Vec<&'a Record>,
}

impl<'a> Group<'a> {
    pub(super) fn all(records: &[&'a Record], factors: &[Factor]) -> Vec<Self> {
        let mut groups = group_by(records.iter().copied(), |record| record.mark(factors));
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

    /// The median of the figures that count: ranked ones if there are any, and none that an upgrade has outdated.
    pub(super) fn figure(&self, measure: &Measure, filter: &Filter) -> Option<Figure> {
        if let [only] = self.records[..] {
            return filter.figure_of(only, measure);
        }
        let mut parts: Vec<Figure> = Vec::new();
        let mut ranked = HashSet::default();
        for record in &self.records {
            if !ranked.contains(&record.lineage)
                && let Some(figure) = filter.figure_of(record, measure)
            {
                ranked.extend((!figure.cached).then_some(record.lineage));
                parts.push(figure);
            }
        }
        parts.retain(|figure| figure.cached == ranked.is_empty());
        Figure::median_of(&parts)
    }

    pub(super) fn varies_in(&self, factor: &Factor) -> bool {
        let factors = std::slice::from_ref(factor);
        let first = self.records[0].mark(factors);
        self.records[1..].iter().any(|record| record.mark(factors) != first)
    }

    pub(super) fn cell(&self, measure: &Measure, filter: &Filter) -> Option<Cell> {
        let figure = self.figure(measure, filter)?;
        let setup = self.setup();
        let one_interface = !self.varies_in(&Factor::Interface);
        Some(Cell {
            figure,
            unranked: figure.cached.then(|| CACHED.to_owned()),
            against_baseline: None,
            ceiling: Ceiling::for_column(setup, &measure.column).filter(|_| one_interface),
        })
    }

    pub(super) fn mixed(&self) -> Vec<Factor> {
        USUAL_GROUPS.into_iter().filter(|factor| self.varies_in(factor)).collect()
    }
}

/// The tests that the records have within the filter, the most measured first.
pub(super) fn measures_of<'a>(records: &[&'a Record], filter: &Filter) -> Vec<&'a Measure> {
    let mut counts: HashMap<Mark, (&Measure, usize)> = HashMap::default();
    for record in records {
        let covers = filter.covers(record);
        for history in record.histories.iter().filter(|history| covers || !filter.within_dates(history).is_empty()) {
            counts.entry(history.column_mark).or_insert((&history.measure, 0)).1 += 1;
        }
    }
    let mut counted: Vec<_> = counts.into_values().filter(|(measure, _)| filter.admits_test(measure)).collect();
    counted.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.order().cmp(&b.0.order())));
    counted.into_iter().map(|(measure, _)| measure).collect()
}

/// The best first, then those whose figure is cached, then those with none.
pub(super) fn ranked<'a>(groups: Vec<Group<'a>>, measure: &Measure, filter: &Filter) -> Vec<Group<'a>> {
    let standing = |group: &Group| match group.figure(measure, filter) {
        Some(figure) if !figure.cached => (2, measure.column.merit(figure.value)),
        Some(_) => (1, 0.0),
        None => (0, 0.0),
    };
    let mut standings: Vec<_> = groups.into_iter().map(|group| (standing(&group), group)).collect();
    standings.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    standings.into_iter().map(|(_, group)| group).collect()
}
