//! One test, with drives down the side and interfaces or machines across.

use serde::{Deserialize, Serialize};

use super::group::{Group, measures_of, ranked};
use super::{Cell, Filter, Label, Layout, MOST_COLUMNS};
use crate::{Column, Evidence, Factor, Record};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct MatrixRow {
    pub drive: Label,
    /// One for each heading.
    pub cells: Vec<Option<Cell>>,
}

impl Evidence {
    /// Of the layout's `sort` column, and paged by it. `None` if no drive has a figure.
    pub fn matrix(&self, filter: &Filter, layout: &Layout, across: &Factor) -> Option<Matrix> {
        let placed = |record: &&Record| record.setup.drive.is_some() && record.setup.identity(across).is_some();
        let mut records: Vec<&Record> = self.matching(filter).filter(placed).collect();
        let column = layout.sort_among(&measures_of(&records, filter))?;
        records.retain(|record| record.history(&column.key).is_some());

        let across_only = std::slice::from_ref(across);
        let drives = ranked(Group::all(&records, &[Factor::Drive]), column, filter);
        let mut drives: Vec<Vec<Group>> = drives.iter().map(|drive| Group::all(&drive.records, across_only)).collect();
        drives.sort_by_key(|ways| std::cmp::Reverse(ways.len()));
        let page: Vec<&Vec<Group>> = drives.iter().skip(layout.offset).take(layout.limit).collect();

        let on_page: Vec<&Record> = page.iter().flat_map(|ways| ways.iter().map(|way| way.records[0])).collect();
        let mut headings = Group::all(&on_page, across_only);
        headings.sort_by_key(|heading| std::cmp::Reverse(heading.records.len()));
        let left_out = headings.split_off(headings.len().min(MOST_COLUMNS));
        let rows = page.iter().filter_map(|ways| {
            let way_under = |heading: &Group| ways.iter().find(|way| way.setup().agrees(heading.setup(), across));
            let cells = headings.iter().map(|heading| way_under(heading)?.cell(column, filter)).collect();
            Some(MatrixRow { drive: ways[0].label(&Factor::Drive)?, cells })
        });
        Some(Matrix {
            column: column.clone(),
            across: across.clone(),
            rows: rows.collect(),
            headings: headings.iter().filter_map(|heading| heading.label(across)).collect(),
            headings_left_out: left_out.len(),
            total_rows: drives.len(),
        })
    }
}
