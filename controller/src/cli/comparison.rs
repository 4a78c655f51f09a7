//! `compare`: a comparison as a table in a terminal.

use std::io;
use std::process::ExitCode;

use anyhow::{Result, bail};
use benchfleet_analysis::compare::Comparison;
use benchfleet_proto::Invalid;
use benchfleet_proto::program::say;
use clap::Args;

use super::{Context, show};
use crate::limits;
use crate::model::{LayoutQuery, SetupQuery, SubjectQuery};
use crate::operations::comparison_text;

#[derive(Args)]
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
    /// Print the table for a spreadsheet, or for a forum or a blog
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Markdown,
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
        match self.format.filter(|_| !context.json) {
            None => return context.answer(&comparison, text),
            Some(Format::Csv) => comparison_text::write_csv(&comparison, &mut io::stdout())?,
            Some(Format::Markdown) => comparison_text::write_markdown(&comparison, &mut io::stdout())?,
        }
        notes(&comparison).iter().for_each(say);
        Ok(ExitCode::SUCCESS)
    }
}

fn text(comparison: &Comparison) -> String {
    format!("{}{}", comparison_text::for_a_terminal(comparison), show::lines(notes(comparison)))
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
