//! Where a heading leaves a column's role open, its first cell may settle it.

use regex::regex;

use super::column::{Column, Condition, Parameter, Role};
use super::grid::Row;
use super::label::Label;
use crate::date;

/// Whether a row has a test's name and a figure, as in a table with a column for each drive.
pub(super) fn is_test_with_figures(row: Row<'_>) -> bool {
    let figure = (1..row.width).find(|column| row.cell(*column).holds_figure());
    figure.is_some_and(|figure| row.texts().take(figure).any(is_test_words))
}

fn is_test_words(text: &str) -> bool {
    let label = Label::parse(text);
    (label.names_a_test() || label.unit.is_some()) && label.rest.is_empty()
}

pub(super) fn settle_roles(columns: &mut [Column], first_row: Row<'_>) {
    let headings_name_tests =
        has(columns, |role| matches!(role, Role::Figure(label) if label.names_a_test() && label.unit.is_some()));
    let has_date = has(columns, |role| *role == Role::Condition(Condition::Date));
    for (index, column) in columns.iter_mut().enumerate() {
        let cell = first_row.cell(index);
        match &column.role {
            _ if cell.is_blank() || cell.holds_figure() => {}
            // "Type" or "Read/Write", above "Random" or "Read".
            Role::Tag(_) | Role::Figure(_) | Role::Unnamed if is_test_words(cell.text) => {
                column.role = Role::Parameter(Parameter::Words);
            }
            // "Drive", to the left of the drives' names and above their tests.
            Role::Condition(Condition::Drive) if is_test_words(cell.text) && Label::parse(cell.text).names_a_test() => {
                column.role = Role::Parameter(Parameter::Words);
            }
            // "Mode", above "AHCI".
            Role::Parameter(Parameter::Words) if headings_name_tests && !Label::parse(cell.text).rest.is_empty() => {
                column.role = Role::Tag(super::column::key_of(&column.heading));
            }
            Role::Tag(key) if key == "time" && !has_date && date::has_some_reading(cell.text) => {
                column.role = Role::Condition(Condition::Date);
            }
            _ => {}
        }
    }
    if has(columns, |role| *role == Role::Parameter(Parameter::Words)) {
        find_figures_of_rows_tests(columns, first_row);
    }
}

/// With a test in each row, figures may stand under "Run 1" and "Run 2", or under the names of drives.
fn find_figures_of_rows_tests(columns: &mut [Column], first_row: Row<'_>) {
    let is_by_drive = !has(columns, |role| matches!(role, Role::Figure(_) | Role::Condition(Condition::Drive)));
    for (index, column) in columns.iter_mut().enumerate() {
        let Role::Tag(key) = &column.role else { continue };
        let is_run = regex!("^(run|trial|pass|try)_?[0-9]+$").is_match(key);
        let is_derived = regex!("average|avg|mean|median|diff|change|ratio|percent").is_match(key);
        if first_row.cell(index).holds_figure() && (is_run || (is_by_drive && !is_derived)) {
            column.role = Role::Figure(Label::default());
            column.is_drive = !is_run;
        }
    }
}

fn has(columns: &[Column], wanted: impl Fn(&Role) -> bool) -> bool {
    columns.iter().any(|column| wanted(&column.role))
}
