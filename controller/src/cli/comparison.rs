//! `compare`: a comparison as a table in a terminal.

use std::process::ExitCode;

use anyhow::{Result, bail};
use benchfleet_analysis::compare::{Cell, ColumnSummary, Comparison, Row};
use benchfleet_analysis::{Verdict, times};
use benchfleet_proto::Invalid;
use benchfleet_proto::table::{Table, UNKNOWN, or_unknown};
use clap::Args;

use super::{Context, show};
use crate::limits;
use crate::model::{LayoutQuery, SetupQuery, SubjectQuery};

const EXAMPLES: &str = "Examples:
  benchfleet compare --drive \"850 Evo\" --baseline adapter
  benchfleet compare --by drive,interface --test \"random read\" --since 2026-01-01";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    #[command(flatten)]
    subject: SubjectQuery,
    #[command(flatten)]
    setup: SetupQuery,
    #[command(flatten)]
    layout: LayoutQuery,
    /// How many rows to show
    #[arg(long, default_value_t = limits::PAGE, value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::LARGEST_PAGE)))]
    limit: u32,
}

impl Compare {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let subject = serde_html_form::to_string(&self.subject)?;
        let setup = serde_html_form::to_string(&self.setup)?;
        let layout = serde_html_form::to_string(&self.layout)?;
        let path = format!("/comparison?limit={}&{subject}&{setup}&{layout}", self.limit);
        let comparison: Comparison = context.client()?.get(&path)?;
        if comparison.rows.is_empty() {
            bail!(Invalid::new("no result fits; use fewer filters, or measure something with `benchfleet run quick`"));
        }
        context.answer(&comparison, text)
    }
}

fn text(comparison: &Comparison) -> String {
    let labels = comparison.group_by.len();
    // A title takes two lines, to keep its column narrow.
    let (mut upper, mut lower) = (vec![""; labels], Vec::new());
    lower.extend(comparison.group_by.iter().map(|factor| capitalised(&factor.words())));
    for summary in &comparison.columns {
        let title = summary.column.title.as_str();
        let (name, rest) = title.split_once(", ").unwrap_or((title, ""));
        upper.push(name);
        lower.push(rest.to_owned());
    }
    let mut table = Table::new(&upper).align_right(labels..upper.len());
    table.push(lower);
    let baseline_elsewhere =
        comparison.baseline.iter().filter(|base| comparison.rows.iter().all(|row| row.key != base.key));
    for row in baseline_elsewhere.chain(&comparison.rows) {
        table.push(cells(row, comparison));
    }
    format!("{table}{}", show::lines(notes(comparison)))
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn cells(row: &Row, comparison: &Comparison) -> Vec<String> {
    let is_baseline = comparison.baseline.as_ref().is_some_and(|baseline| baseline.key == row.key);
    let labels = row.labels.iter().map(|label| or_unknown(label.as_ref().map(|label| &label.name)));
    let figures = row.cells.iter().zip(&comparison.columns).map(|(cell, column)| match cell {
        Some(cell) => figure(cell, column, is_baseline),
        None => UNKNOWN.to_owned(),
    });
    labels.chain(figures).collect()
}

fn figure(cell: &Cell, summary: &ColumnSummary, is_baseline: bool) -> String {
    let figure = cell.figure;
    let mut text = summary.column.unit.show(figure.value);
    if let Some((low, high)) = figure.low.zip(figure.high).filter(|_| figure.value > 0.0) {
        let reach = f64::max(figure.value - low, high - figure.value);
        text.push_str(&format!(" ±{:.0}%", 100.0 * reach / figure.value));
    }
    let remark = match cell.against_baseline {
        _ if figure.cached => "cached".to_owned(),
        _ if is_baseline => "base".to_owned(),
        Some(ratio) if ratio.verdict == Verdict::Same => "same".to_owned(),
        Some(ratio) if ratio.verdict == Verdict::Unclear => format!("{}?", times(ratio.ratio)),
        Some(ratio) => times(ratio.ratio),
        None => return text,
    };
    format!("{text} {:>8}", format!("({remark})"))
}

fn notes(comparison: &Comparison) -> Vec<String> {
    let mut notes = comparison.notes.clone();
    let rows_left = comparison.total_rows - comparison.rows.len();
    if rows_left > 0 {
        notes.push(format!("{rows_left} more rows are not shown. Narrow the filters, or raise --limit."));
    }
    if let Some(other) = comparison.other_columns.first() {
        let count = comparison.other_columns.len();
        notes.push(format!("{count} more tests are not shown. Choose with --test, as in --test {:?}.", other.title));
    }
    notes
}
