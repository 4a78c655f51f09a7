//! CSV, TSV and Markdown tables. The separator is the one that gives the best headings.

use benchfleet_proto::Invalid;

use super::grid::{Cell, Grid};
use super::heading;
use crate::number::DecimalMark;
use crate::write::FORMULA_STARTS;

const SEPARATORS: [u8; 4] = [b'|', b';', b'\t', b','];
/// The first headings must lie within this much of the start.
const SAMPLE_BYTES: usize = 64 * 1024;

/// `None` if no separator makes a table of tests of it.
pub(super) fn read(text: &str) -> Result<Option<Grid>, Invalid> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let mut best = None;
    let mut refusal = None;
    for separator in SEPARATORS {
        match split(sample, separator) {
            Ok(grid) => best = best.max(score(&grid).map(|score| (score, separator))),
            Err(too_wide) => refusal = Some(too_wide),
        }
    }
    match (best, refusal) {
        (_, Some(refusal)) if best.is_none_or(|((_, columns), _)| columns < 2) => Err(refusal),
        (Some((_, separator)), _) => split(text, separator).map(Some),
        (None, _) => Ok(None),
    }
}

/// How many columns of the best table are understood, and how many it has.
fn score(grid: &Grid) -> Option<(usize, usize)> {
    heading::tables(grid).iter().map(|table| (table.known_columns(), table.columns.len())).max()
}

fn split(text: &str, separator: u8) -> Result<Grid, Invalid> {
    let is_markdown = separator == b'|';
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).quoting(!is_markdown);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut grid = Grid::default();
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| Invalid(error.to_string()))? {
        let Some(position) = record.position() else { continue };
        // The reader's position lies before the empty lines that it skipped.
        let empty_lines = text.bytes().skip(position.byte() as usize).take_while(|byte| *byte == b'\n').count();
        let row_number = position.line() as usize + empty_lines;
        if separator == b',' && record.len() > 1 {
            grid.likely_decimal = Some(DecimalMark::Point);
        }
        for (column, field) in record.iter().enumerate() {
            grid.put(row_number, column, Cell::of_text(undecorated(field, is_markdown)))?;
        }
    }
    Ok(grid)
}

/// Takes off Markdown's emphasis, the mark that keeps a cell from being a formula, and quotes that follow a space, which CSV proper doesn't know.
fn undecorated(field: &str, is_markdown: bool) -> &str {
    if is_markdown {
        return field.trim().trim_matches(['*', '`']);
    }
    if let Some(text) = field.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)) {
        return text;
    }
    field.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}
