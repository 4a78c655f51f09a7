//! A comparison as text: for a terminal, a forum or a spreadsheet.

use std::io::{self, Write};

use benchfleet_analysis::compare::{Cell, Comparison, Row};
use benchfleet_analysis::{Column, Verdict, times};
use benchfleet_formats::Sheet;
use benchfleet_proto::table::{Table, UNKNOWN};
use benchfleet_proto::units::Unit;
use benchfleet_web::parts::{capitalised, interval_in_words};

/// The ratios line up if each is padded to this width.
const REMARK_CHARS: usize = 8;

pub(crate) fn for_a_terminal(comparison: &Comparison) -> Table {
    // A title takes two lines, to keep its column narrow.
    let mut lower = label_headings(comparison);
    let mut upper = vec![""; lower.len()];
    for summary in &comparison.columns {
        let title = summary.column.title.as_str();
        let (name, rest) = title.split_once(", ").unwrap_or((title, ""));
        upper.push(name);
        lower.push(rest.to_owned());
    }
    let mut table = Table::new(&upper).align_right(comparison.group_by.len()..upper.len());
    table.push(lower);
    for row in rows(comparison) {
        table.push(in_words(row, comparison, REMARK_CHARS));
    }
    table
}

pub(crate) fn write_markdown(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let mut headings = label_headings(comparison);
    headings.extend(comparison.columns.iter().map(|summary| summary.column.title.clone()));
    let rows = rows(comparison).map(|row| in_words(row, comparison, 0)).collect();
    Sheet { headings, names: comparison.group_by.len(), rows }.write_markdown(out)
}

/// Each test has a column of bare numbers, and one more for each aside that any of its cells has.
pub(crate) fn write_csv(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let mut sheet = Sheet {
        headings: label_headings(comparison),
        names: comparison.group_by.len(),
        rows: rows(comparison).map(|row| labels(row, "")).collect(),
    };
    for (index, summary) in comparison.columns.iter().enumerate() {
        for (heading, part) in parts_of(&summary.column) {
            let cells: Vec<_> = rows(comparison).map(|row| part(row.cells[index].as_ref()?, &summary.column)).collect();
            if cells.iter().any(Option::is_some) {
                sheet.headings.push(heading);
                sheet.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell.unwrap_or_default()));
            }
        }
    }
    sheet.write_csv(out)
}

/// One thing that a cell may say.
type Part = fn(&Cell, &Column) -> Option<String>;

fn parts_of(column: &Column) -> [(String, Part); 5] {
    let (title, (unit, _)) = (&column.title, spreadsheet_unit(column.unit));
    [
        (format!("{title} ({unit})"), |cell, column| number(Some(cell.figure.value), column)),
        (format!("{title}: interval from ({unit})"), |cell, column| number(cell.figure.low, column)),
        (format!("{title}: interval to ({unit})"), |cell, column| number(cell.figure.high, column)),
        (format!("{title}: ratio to the baseline"), |cell, _| Some(format!("{:.3}", cell.against_baseline?.ratio))),
        (format!("{title}: not ranked"), |cell, _| cell.unranked.clone()),
    ]
}

/// Its name, and its size in base units.
fn spreadsheet_unit(unit: Unit) -> (&'static str, f64) {
    match unit {
        Unit::OperationsPerSecond => ("IOPS", 1.0),
        Unit::BytesPerSecond => ("MB/s", 1e6),
        Unit::BitsPerSecond => ("Mb/s", 1e6),
        Unit::Seconds => ("s", 1.0),
        Unit::Bytes => ("bytes", 1.0),
        Unit::Percent => ("%", 1.0),
        Unit::Celsius => ("°C", 1.0),
        _ => ("number", 1.0),
    }
}

/// With the seven digits of an `f32`, which are more than any measurement has.
fn number(value: Option<f64>, column: &Column) -> Option<String> {
    Some(((value? / spreadsheet_unit(column.unit).1) as f32).to_string())
}

fn label_headings(comparison: &Comparison) -> Vec<String> {
    comparison.group_by.iter().map(|factor| capitalised(&factor.words())).collect()
}

/// A baseline that is on another page comes first.
fn rows(comparison: &Comparison) -> impl Iterator<Item = &Row> {
    let elsewhere = comparison.baseline.iter().filter(|base| comparison.rows.iter().all(|row| row.key != base.key));
    elsewhere.chain(&comparison.rows)
}

fn labels(row: &Row, unknown: &str) -> Vec<String> {
    row.labels.iter().map(|label| label.as_ref().map_or(unknown, |label| &label.name).to_owned()).collect()
}

fn in_words(row: &Row, comparison: &Comparison, remark_chars: usize) -> Vec<String> {
    let is_baseline = comparison.baseline.as_ref().is_some_and(|baseline| baseline.key == row.key);
    let figures = row.cells.iter().zip(&comparison.columns).map(|(cell, summary)| {
        let Some(cell) = cell else { return UNKNOWN.to_owned() };
        let figure = figure(cell, summary.column.unit);
        match remark(cell, is_baseline) {
            Some(remark) => format!("{figure} {:>remark_chars$}", format!("({remark})")),
            None => figure,
        }
    });
    labels(row, UNKNOWN).into_iter().chain(figures).collect()
}

fn figure(cell: &Cell, unit: Unit) -> String {
    let figure = cell.figure;
    match figure.low.zip(figure.high) {
        Some(interval) => format!("{} {}", unit.show(figure.value), interval_in_words(unit, figure.value, interval)),
        None => unit.show(figure.value),
    }
}

fn remark(cell: &Cell, is_baseline: bool) -> Option<String> {
    if cell.figure.cached {
        return Some("cached".to_owned());
    }
    if is_baseline {
        return Some("base".to_owned());
    }
    let ratio = cell.against_baseline?;
    Some(match ratio.verdict {
        Verdict::Same => "same".to_owned(),
        Verdict::Unclear => format!("{}?", times(ratio.ratio)),
        Verdict::Different => times(ratio.ratio),
    })
}
