//! One test at a time, with drives down the side and interfaces or machines across.

use std::cmp::Reverse;

use super::group::{Group, measures_of, ranked};
use super::{Cell, Filter, Label, Layout, MOST_COLUMNS};
use crate::{Column, Evidence, Factor, Measure, Record};

#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    pub column: Column,
    pub across: Factor,
    /// The values of `across` that the page's drives were tested with, the commonest first.
    pub headings: Vec<Label>,
    /// How many more did not fit.
    pub headings_left_out: usize,
    /// One page. Drives that were tested in the most ways come first, since they show the most.
    pub rows: Vec<MatrixRow>,
    pub total_rows: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MatrixRow {
    pub drive: Label,
    /// One for each heading.
    pub cells: Vec<Option<Cell>>,
}

impl Evidence {
    /// One for each of the most measured tests, all of one page of drives.
    pub fn matrices(&self, filter: &Filter, layout: &Layout, across: &Factor, most: usize) -> Vec<Matrix> {
        let placed = |record: &&Record| record.setup.drive.is_some() && record.setup.identity(across).is_some();
        let mut records: Vec<&Record> = self.matching(filter).filter(placed).collect();
        let mut measures = measures_of(&records, filter);
        measures.truncate(most);
        let Some(sort) = layout.sort_among(&measures) else { return Vec::new() };
        measures.sort_by(|a, b| a.order().cmp(&b.order()));
        records.retain(|record| measures.iter().any(|measure| record.history(measure).is_some()));

        let ways_of = |drive: &Group<'_>| Group::all(&drive.records, std::slice::from_ref(across)).len();
        let mut drives = ranked(Group::all(&records, &[Factor::Drive]), sort, filter);
        drives.sort_by_cached_key(|drive| Reverse(ways_of(drive)));
        let page: Vec<&Group> = drives.iter().skip(layout.offset).take(layout.limit).collect();
        let matrices = measures.iter().map(|measure| matrix(&page, measure, across, filter, drives.len()));
        matrices.filter(|matrix| !matrix.rows.is_empty()).collect()
    }
}

fn matrix(drives: &[&Group], measure: &Measure, across: &Factor, filter: &Filter, total_rows: usize) -> Matrix {
    let across_only = std::slice::from_ref(across);
    let mut drives: Vec<Vec<Group>> = drives.iter().map(|drive| Group::all(&drive.records, across_only)).collect();
    drives.iter_mut().for_each(|ways| ways.retain(|way| way.figure(measure, filter).is_some()));

    let every_way: Vec<&Record> = drives.iter().flatten().map(|way| way.records[0]).collect();
    let mut headings = Group::all(&every_way, across_only);
    headings.sort_by_key(|heading| Reverse(heading.records.len()));
    let left_out = headings.split_off(headings.len().min(MOST_COLUMNS));
    let rows = drives.iter().filter_map(|ways| {
        let way_under = |heading: &Group| ways.iter().find(|way| way.setup().agrees(heading.setup(), across));
        let cells = headings.iter().map(|heading| way_under(heading)?.cell(measure, filter)).collect();
        Some(MatrixRow { drive: ways.first()?.label(&Factor::Drive)?, cells })
    });
    Matrix {
        column: measure.column.clone(),
        across: across.clone(),
        rows: rows.collect(),
        headings: headings.iter().filter_map(|heading| heading.label(across)).collect(),
        headings_left_out: left_out.len(),
        total_rows,
    }
}
