//! The cells of one sheet, packed tightly enough for a million rows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use benchfleet_proto::Invalid;

use super::unit::Unit;
use crate::limits;
use crate::number::{DecimalMark, Number};
use crate::text::quote;

#[derive(Default)]
pub(super) struct Grid {
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// What the file's own form says of its decimal mark.
    pub likely_decimal: Option<DecimalMark>,
    text: String,
    cells: Vec<Span>,
    /// Each row's number in the file, and the index of its first cell. Blank rows are left out.
    rows: Vec<(usize, usize)>,
    /// Cells that are merged downwards: by their column and their first row's number, their last row's.
    merged: BTreeMap<(usize, usize), usize>,
}

#[derive(Clone, Copy)]
struct Span {
    end: u32,
    is_typed_number: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// A workbook held it as a number, so its text has a decimal point and no groups.
    pub is_typed_number: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    grid: &'a Grid,
    number: usize,
    first_cell: usize,
    pub width: usize,
}

impl Grid {
    /// Cells come row by row, from left to right. Those that are skipped are empty.
    pub(super) fn put(&mut self, row_number: usize, column: usize, cell: Cell<'_>) -> Result<(), Invalid> {
        let text = cell.text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|(number, _)| *number != row_number) {
            self.rows.push((row_number, self.cells.len()));
        }
        self.check_limits(column)?;
        let index = self.rows.last().map_or(0, |(_, first_cell)| first_cell + column);
        if index >= self.cells.len() {
            self.cells.resize(index, Span { end: self.text.len() as u32, is_typed_number: false });
            self.text.push_str(text);
            self.cells.push(Span { end: self.text.len() as u32, is_typed_number: cell.is_typed_number });
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, row_numbers: RangeInclusive<usize>, column: usize) {
        self.merged.insert((column, *row_numbers.start()), *row_numbers.end());
    }

    fn check_limits(&self, column: usize) -> Result<(), Invalid> {
        if self.rows.len() > limits::ROWS || column >= limits::COLUMNS {
            let (rows, columns) = (limits::ROWS, limits::COLUMNS);
            return Err(Invalid(format!("a sheet can have at most {rows} rows and {columns} columns; split it")));
        }
        if (self.text.len() + size_of_val(&self.cells[..])) as u64 > limits::UNPACKED.0 {
            return Err(Invalid(format!("a sheet can hold at most {}; split it", limits::UNPACKED)));
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn row(&self, index: usize) -> Row<'_> {
        let (number, first_cell) = self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len(), |(_, first_cell)| *first_cell);
        Row { grid: self, number, first_cell, width: end - first_cell }
    }
}

impl<'a> Row<'a> {
    pub(super) fn cell(self, column: usize) -> Cell<'a> {
        if column >= self.width {
            return Cell::default();
        }
        let index = self.first_cell + column;
        let start = index.checked_sub(1).map_or(0, |before| self.grid.cells[before].end);
        let Span { end, is_typed_number } = self.grid.cells[index];
        Cell { text: &self.grid.text[start as usize..end as usize], is_typed_number }
    }

    /// The cell or, if it is merged with those above it, the first of them.
    pub(super) fn merged_cell(self, column: usize) -> Cell<'a> {
        let above = self.grid.merged.range((column, 0)..(column, self.number)).next_back();
        let first_number = above.filter(|(_, last)| **last >= self.number).map(|((_, first), _)| first);
        let first =
            first_number.and_then(|first| self.grid.rows.binary_search_by_key(first, |(number, _)| *number).ok());
        first.map_or(self, |index| self.grid.row(index)).cell(column)
    }

    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> {
        (0..self.width).map(move |column| self.cell(column).text)
    }

    /// Where it is, for a message.
    pub(super) fn name(self) -> String {
        match &self.grid.sheet {
            Some(sheet) => format!("sheet {}, row {}", quote(sheet), self.number),
            None => format!("row {}", self.number),
        }
    }
}

impl<'a> Cell<'a> {
    pub(super) fn of_text(text: &'a str) -> Self {
        Self { text, is_typed_number: false }
    }

    /// Its number, and the unit after it if there is one: `512 MB/s`.
    pub(super) fn figure(self) -> Option<(Number, &'a str)> {
        if self.is_typed_number {
            return self.text.parse().ok().filter(|value| *value >= 0.0).map(|value| (Number::Clear(value, None), ""));
        }
        let text = self.text.trim_start_matches(['~', '≈']);
        if let Some(number) = Number::parse(text) {
            return Some((number, ""));
        }
        let (digits, unit) = text.split_at(text.find(char::is_alphabetic)?);
        Some((Number::parse(digits)?, unit))
    }

    pub(super) fn holds_figure(self) -> bool {
        self.figure()
            .is_some_and(|(_, unit)| unit.is_empty() || unit.eq_ignore_ascii_case("k") || Unit::parse(unit).is_some())
    }

    /// Whether it is one of the ways to leave a cell empty.
    pub(super) fn is_blank(self) -> bool {
        const BLANKS: [&str; 8] = ["?", "n/a", "na", "n.a.", "null", "unknown", "tbd", "not tested"];
        self.text.chars().all(|letter| "-–—:".contains(letter))
            || BLANKS.iter().any(|blank| self.text.eq_ignore_ascii_case(blank))
    }
}
