//! The table of rows by tests.

use std::collections::BTreeSet;

use benchfleet_proto::Invalid;

use super::group::{Group, measures_of, ranked};
use super::{ColumnSummary, Comparison, Filter, Layout, MOST_COLUMNS, Row, USUAL_GROUPS};
use crate::words::list;
use crate::{Column, Evidence, Factor, Ratio, Record};

/// How many of the tests that did not fit are listed.
const MOST_OTHER_COLUMNS: usize = 200;

impl Evidence {
    /// Fails only if the baseline names no row, or several.
    pub fn compare(&self, filter: &Filter, layout: &Layout) -> Result<Comparison, Invalid> {
        let mut records: Vec<&Record> = self.matching(filter).collect();
        let mut measures = measures_of(&records, filter);
        let others = measures.split_off(measures.len().min(MOST_COLUMNS));
        let Some(sort) = layout.sort_among(&measures) else {
            return Ok(Comparison::default());
        };
        measures.sort_by(|a, b| a.order().cmp(&b.order()));
        records.retain(|record| measures.iter().any(|measure| record.history(measure).is_some()));

        let factors = if layout.group_by.is_empty() { &USUAL_GROUPS[..] } else { &layout.group_by };
        let labelled = if layout.group_by.is_empty() { telling_factors(&records) } else { factors.to_vec() };
        let groups = ranked(Group::all(&records, factors), sort, filter);
        let row_of = |group: &Group| Row {
            key: group.key(factors),
            labels: labelled.iter().map(|factor| group.label(factor)).collect(),
            cells: measures.iter().map(|measure| group.cell(measure, filter)).collect(),
            mixed: group.mixed(),
        };
        let baseline = layout.baseline.as_deref().map(|wanted| find_baseline(&groups, factors, wanted)).transpose()?;
        let baseline = baseline.map(row_of);
        let mut rows: Vec<Row> = groups.iter().skip(layout.offset).take(layout.limit).map(row_of).collect();
        if let Some(baseline) = &baseline {
            rows.iter_mut().filter(|row| row.key != baseline.key).for_each(|row| set_ratios(row, baseline));
        }
        Ok(Comparison {
            columns: measures
                .iter()
                .enumerate()
                .map(|(index, measure)| summary(&measure.column, index, &rows))
                .collect(),
            other_columns: others.iter().take(MOST_OTHER_COLUMNS).map(|measure| measure.column.clone()).collect(),
            sort: Some(sort.column.key.clone()),
            total_rows: groups.len(),
            notes: notes(&records, &rows).into_iter().chain(note_on_sorting(layout, &sort.column)).collect(),
            group_by: labelled,
            rows,
            baseline,
        })
    }
}

/// The usual factors, less those that tell no two rows of one place apart.
fn telling_factors(records: &[&Record]) -> Vec<Factor> {
    let places = Group::all(records, &USUAL_GROUPS[..3]);
    let tells = |factor: &Factor| match factor {
        Factor::Machine | Factor::Drive | Factor::Interface | Factor::Tags => {
            records.iter().any(|record| record.setup.identity(factor).is_some())
        }
        _ => places.iter().any(|place| place.varies_in(factor)),
    };
    USUAL_GROUPS.into_iter().filter(tells).collect()
}

fn find_baseline<'a, 'b>(groups: &'a [Group<'b>], factors: &[Factor], wanted: &str) -> Result<&'a Group<'b>, Invalid> {
    if let Some(group) = groups.iter().find(|group| group.key(factors) == wanted) {
        return Ok(group);
    }
    let words = wanted.to_lowercase();
    let has_words = |group: &&Group| {
        let names: Vec<_> = factors.iter().filter_map(|factor| group.setup().name(factor)).collect();
        let labels = names.join(" ").to_lowercase();
        words.split_whitespace().all(|word| labels.contains(word))
    };
    match groups.iter().filter(has_words).collect::<Vec<_>>()[..] {
        [group] => Ok(group),
        [] => Err(Invalid(format!("the baseline {wanted:?} is none of the rows; name one by words of its labels"))),
        ref several => Err(Invalid(format!(
            "the baseline {wanted:?} fits {} rows; add words of its machine, drive, interface or tags",
            several.len()
        ))),
    }
}

fn set_ratios(row: &mut Row, baseline: &Row) {
    for (cell, base) in row.cells.iter_mut().zip(&baseline.cells) {
        if let (Some(cell), Some(base)) = (cell, base)
            && !cell.figure.cached
            && !base.figure.cached
        {
            cell.against_baseline = Ratio::of(&cell.figure, &base.figure);
        }
    }
}

fn summary(column: &Column, index: usize, rows: &[Row]) -> ColumnSummary {
    let figures = rows.iter().filter_map(|row| row.cells[index].as_ref()).map(|cell| cell.figure);
    let values = figures.filter(|figure| !figure.cached).map(|figure| figure.value);
    ColumnSummary { column: column.clone(), least: values.clone().reduce(f64::min), most: values.reduce(f64::max) }
}

/// A view's address may name a test that its filters have since hidden, so this is no error.
fn note_on_sorting(layout: &Layout, sorted_by: &Column) -> Option<String> {
    layout.sort.as_ref().filter(|wanted| !sorted_by.answers_to(wanted))?;
    Some(format!("The test to rank by is none of these, so the rows are ranked by {}.", sorted_by.title))
}

fn notes(records: &[&Record], rows: &[Row]) -> Vec<String> {
    let mut notes = Vec::new();
    let of_each_source = Group::all(records, &[Factor::Source]);
    let sources: BTreeSet<&str> = of_each_source.iter().map(|group| group.setup().source.as_str()).collect();
    if sources.len() > 1 {
        notes.push(format!("These figures come from different tools, which may not agree: {}.", list(sources)));
    }
    let mixed: BTreeSet<&Factor> = rows.iter().flat_map(|row| &row.mixed).collect();
    if !mixed.is_empty() {
        let factors = list(mixed.into_iter().map(Factor::words));
        notes.push(format!("Some rows are the median of setups that differ in {factors}."));
    }
    if rows.iter().flat_map(|row| row.cells.iter().flatten()).any(|cell| cell.figure.cached) {
        notes.push("Figures marked cached came from memory, not from the drive, and are not ranked.".to_owned());
    }
    notes
}
