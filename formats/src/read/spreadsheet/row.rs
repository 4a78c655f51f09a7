//! Turns the rows of a table into results.

use benchfleet_proto::Invalid;
use regex::regex;

use super::column::{Column, Condition, Role};
use super::context::{self, Labels};
use super::figure::Figure;
use super::grid::{Cell, Grid, Row};
use super::habits::Habits;
use super::heading::Table;
use super::label::Label;
use super::unit::{Quantity, Unit};
use crate::draft::{Draft, name_from};
use crate::harvest::Harvest;
use crate::text::quote;
use crate::write::OTHER_METRICS;

struct Reader<'a> {
    table: &'a Table,
    habits: Habits<'a>,
    /// For figures that have no unit.
    given_unit: Option<Unit>,
    labels: Labels<'a>,
}

pub(super) fn read_table(grid: &Grid, table: &Table, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    let given_unit = harvest.options.unit.as_deref().map(|text| {
        Unit::parse(text).ok_or_else(|| Invalid(format!("{} is no unit; try IOPS, MB/s, MiB/s or ms", quote(text))))
    });
    let given_unit = given_unit.transpose()?.or(table.titles_unit);
    let mut reader =
        Reader { table, habits: Habits::of(grid, table, harvest.options), given_unit, labels: Labels::default() };
    remark_on_unread_columns(table, grid.row(table.first_row), harvest);
    // In a long table, the rows that follow may add metrics to a result.
    let mut pending: Vec<Draft> = Vec::new();
    let mut previous = None;
    for row in table.rows.clone().map(|index| grid.row(index)) {
        if !previous.is_some_and(|previous| reader.same_conditions(previous, row))
            || pending.len() > table.columns.len()
        {
            pending.drain(..).try_for_each(|draft| harvest.add(draft))?;
        }
        reader.read_row(row, &mut pending, harvest)?;
        previous = Some(row);
    }
    pending.into_iter().try_for_each(|draft| harvest.add(draft))
}

fn remark_on_unread_columns(table: &Table, first_row: Row<'_>, harvest: &mut Harvest<'_>) {
    if table.columns.iter().any(|column| column.role == Role::Skipped) {
        harvest.remark(format!("the columns after {OTHER_METRICS} were not read; to keep everything, export as JSON"));
    }
    for (index, Column { heading, role, is_drive }) in table.columns.iter().enumerate() {
        let label = Label::parse(heading);
        let has_unit =
            label.unit.is_some() || first_row.cell(index).figure().is_some_and(|(_, unit)| Unit::parse(unit).is_some());
        let has_figure = first_row.cell(index).holds_figure();
        let sounds_measured = label.is_latency || (has_figure && (label.names_a_test() || label.names_a_figure));
        if *is_drive {
            harvest.remark(format!("the heading {} was taken for the name of a drive", quote(heading)));
        } else if matches!(role, Role::Tag(_)) && (has_unit || sounds_measured) {
            harvest.remark(format!("column {} names no test that is known, and was kept as a tag", quote(heading)));
        }
    }
}

/// People leave a cell empty both for "not known" and for "as above".
fn remark_on_missing_name(column: &Column, harvest: &mut Harvest<'_>) {
    let given = match column.role {
        Role::Condition(Condition::Machine) => &harvest.options.place.machine,
        Role::Condition(Condition::Drive) => &harvest.options.place.drive,
        _ => return,
    };
    if given.is_none() {
        let heading = quote(&column.heading);
        harvest.remark(format!("empty cells under {heading} were taken as unknown, and not as the same as above"));
    }
}

impl<'a> Reader<'a> {
    fn same_conditions(&self, one: Row<'_>, other: Row<'_>) -> bool {
        let mut columns = self.table.columns.iter().enumerate();
        self.table.is_long()
            && columns.all(|(index, column)| {
                matches!(column.role, Role::Figure(_) | Role::Parameter(_))
                    || one.cell(index).text == other.cell(index).text
            })
    }

    fn read_row(&mut self, row: Row<'a>, drafts: &mut Vec<Draft>, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
        if self.is_summary(row) {
            harvest.remark(format!("{} sums up other rows, and was not read", row.name()));
            return Ok(());
        }
        if !self.has_figures(row) {
            return Ok(());
        }
        if row.width > self.table.columns.len() {
            let (name, extra) = (row.name(), quote(row.cell(row.width - 1).text));
            return Err(Invalid(format!(
                "{name} has more cells than there are headings, and {extra} is left over; \
                 put quotes around a cell that holds the separator, or give the column a heading"
            )));
        }
        let (mut conditions, described) = self.context(row, harvest)?;
        for (index, column) in self.table.columns.iter().enumerate() {
            let Role::Figure(label) = &column.role else { continue };
            let label = label.clone().or(&described);
            let figure = self.figure(row, index, label, harvest).map_err(|fault| self.at_cell(row, index, &fault))?;
            if column.is_drive {
                conditions.named_place.drive = name_from(&column.heading);
            }
            if let Some(figure) = figure {
                figure.add_to(drafts, &conditions, harvest);
            }
        }
        Ok(())
    }

    /// False for a section's title, a closing fence or a line of prose.
    fn has_figures(&self, row: Row<'_>) -> bool {
        let is_lone_text = row.width == 1 && row.cell(0).figure().is_none();
        let mut columns = self.table.columns.iter().enumerate();
        !is_lone_text
            && columns.any(|(index, column)| matches!(column.role, Role::Figure(_)) && !row.cell(index).is_blank())
    }

    fn at_cell(&self, row: Row<'_>, column: usize, fault: &str) -> Invalid {
        let (heading, text) = (quote(&self.table.columns[column].heading), quote(row.cell(column).text));
        Invalid(format!("{}, column {heading}: {text} {fault}", row.name()))
    }

    /// What the row's figures have in common: their conditions, and what it says of their test.
    fn context(&mut self, row: Row<'a>, harvest: &mut Harvest<'_>) -> Result<(Draft, Label), Invalid> {
        let mut draft = Draft::new("spreadsheet", "disk");
        let mut label = Label::default();
        for (index, column) in self.table.columns.iter().enumerate() {
            let cell = row.merged_cell(index);
            if cell.is_blank() {
                remark_on_missing_name(column, harvest);
                continue;
            }
            let outcome = match &column.role {
                Role::Condition(condition) => context::set_condition(&mut draft, *condition, cell.text, &self.habits),
                Role::Parameter(parameter) => self.labels.set_parameter(&mut label, *parameter, cell.text),
                Role::Tag(key) => {
                    draft.tags.extend(name_from(key).zip(name_from(cell.text)));
                    Ok(())
                }
                Role::Unnamed => {
                    harvest.remark(format!("column {} has no heading, and was not read", index + 1));
                    Ok(())
                }
                Role::Figure(_) | Role::Skipped => Ok(()),
            };
            outcome.map_err(|fault| self.at_cell(row, index, fault))?;
        }
        Ok((draft, label))
    }

    /// Such as "Total". A machine that is called Max has other conditions beside its name.
    fn is_summary(&self, row: Row<'_>) -> bool {
        let first = row.texts().find(|text| !text.is_empty()).unwrap_or_default();
        let word = regex!(
            r"(?i)^((grand |sub)?totals?|sum(me)?|average|avg|mean|median|min(imum)?|max(imum)?|std ?dev|gesamt)\W*$"
        );
        let conditions =
            self.table.columns.iter().zip(row.texts()).filter(|(column, _)| matches!(column.role, Role::Condition(_)));
        word.is_match(first) && conditions.filter(|(_, text)| !text.is_empty()).count() < 2
    }

    fn figure(
        &self,
        row: Row<'_>,
        column: usize,
        mut label: Label,
        harvest: &mut Harvest<'_>,
    ) -> Result<Option<Figure<'a>>, String> {
        let cell = row.cell(column);
        if cell.is_blank() {
            return Ok(None);
        }
        let suffix_unit = cell.figure().and_then(|(_, suffix)| Unit::parse(suffix));
        label.unit = label.unit.or(suffix_unit.filter(|_| label.network.is_some()));
        if is_failure(cell) || !label.is_measurement() {
            harvest.remark(self.at_cell(row, column, "is no measurement of a known test, and was not read").0);
            return Ok(None);
        }
        let (number, suffix) = cell.figure().ok_or("is no number; correct it, or empty the cell")?;
        let mut value = self.habits.value(number, column).ok_or(
            "could have a decimal mark or a thousands separator; name the decimal mark with --decimal point or --decimal comma",
        )?;
        if suffix.eq_ignore_ascii_case("k") {
            // Under "K IOPS", 500K says the thousands twice.
            let is_said_twice =
                label.unit.is_some_and(|unit| unit.quantity == Quantity::Operations && unit.scale == 1e3);
            value *= if is_said_twice { 1.0 } else { 1000.0 };
        } else if !suffix.is_empty() {
            let spaced_thousands = suffix.strip_prefix(['k', 'K']).and_then(|rest| rest.strip_prefix(' '));
            value *= if spaced_thousands.is_some() { 1000.0 } else { 1.0 };
            label.unit = Some(Unit::parse(spaced_thousands.unwrap_or(suffix)).ok_or("has a unit that is not known")?);
        }
        label.unit = label.unit.or(self.given_unit);
        Figure::new(label, value, &self.table.columns[column].heading, harvest).map(Some)
    }
}

/// What stands in a cell when a test or a formula gave no figure.
fn is_failure(cell: Cell<'_>) -> bool {
    const WORDS: [&str; 9] = ["nan", "dnf", "error", "fail", "failed", "none", "skipped", "timeout", "x"];
    cell.text.starts_with('#') || WORDS.iter().any(|word| cell.text.eq_ignore_ascii_case(word))
}
