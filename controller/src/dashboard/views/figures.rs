//! Comparisons, matrices and histories.

use benchfleet_analysis::compare::{self, Filter, Label, Layout};
use benchfleet_analysis::{self as analysis, Evidence, Factor, Timeline};
use benchfleet_web::parts::{Cell, Column, Comparison, Course, History, Link, Matrix, Row};
use benchfleet_web::{Scale, paths};

/// For a comparison on a page that is about something else, and links to the full one.
const EXCERPT_ROWS: usize = 12;
const EXCERPT_TESTS: usize = 6;
const TIMELINES: usize = 24;
const TIMELINE_POINTS: usize = 120;

/// What names a row best comes first.
const LEADING: [Factor; 3] = [Factor::Drive, Factor::Interface, Factor::Machine];

/// The parts of a history that tell its line from the others on a chart.
pub(crate) type LineName = fn(&Timeline) -> [Option<&str>; 2];

pub(crate) fn only(factor: Factor, value: impl ToString) -> Filter {
    Filter { values: vec![(factor, value.to_string())], ..Filter::default() }
}

/// The top of the comparison, without the labels that the filter makes the same in every row.
pub(crate) fn excerpt(evidence: &Evidence, filter: &Filter) -> Comparison {
    let layout = Layout { limit: EXCERPT_ROWS, ..Layout::default() };
    // Only a baseline can make it fail.
    let found = evidence.compare(filter, &layout).unwrap_or_default();
    let fixed: Vec<&Factor> = filter.values.iter().map(|(factor, _)| factor).collect();
    let mut comparison = comparison(&found, &fixed, Scale::Linear);
    comparison.columns.truncate(EXCERPT_TESTS);
    comparison
}

/// It has no links that sort it or set its baseline.
pub(crate) fn comparison(found: &compare::Comparison, hidden: &[&Factor], scale: Scale) -> Comparison {
    let mut factors: Vec<(usize, &Factor)> = found.group_by.iter().enumerate().collect();
    factors.retain(|(_, factor)| !hidden.contains(factor));
    factors.sort_by_key(|(_, factor)| LEADING.iter().position(|leading| leading == *factor).unwrap_or(LEADING.len()));
    let row = |row: &compare::Row| Row {
        labels: labels(row, &factors),
        cells: row.cells.iter().map(|found| found.as_ref().map(cell)).collect(),
        is_baseline: found.baseline.as_ref().is_some_and(|baseline| baseline.key == row.key),
        baseline_href: None,
    };
    Comparison {
        headings: factors.iter().map(|(_, factor)| heading(factor)).collect(),
        columns: found.columns.iter().map(|summary| column(&summary.column)).collect(),
        rows: found.rows.iter().map(row).collect(),
        scale,
    }
}

/// `factors` are each with the position of its label. A row of no known place isn't named after its OS or its tool.
fn labels(row: &compare::Row, factors: &[(usize, &Factor)]) -> Vec<Link> {
    let mut places = factors.iter().filter(|(_, factor)| LEADING.contains(factor)).peekable();
    let is_nowhere = places.peek().is_some() && places.all(|(at, _)| row.labels[*at].is_none());
    let known = factors.iter().filter_map(|(at, factor)| Some(link(factor, row.labels[*at].as_ref()?)));
    is_nowhere.then(|| Link::plain("Not named")).into_iter().chain(known).collect()
}

/// One for each of the most measured tests, and how many drives there are in all.
pub(crate) fn matrices(evidence: &Evidence, filter: &Filter, layout: &Layout, across: &Factor) -> (Vec<Matrix>, usize) {
    let found = evidence.matrices(filter, layout, across, EXCERPT_TESTS);
    let drives = found.iter().map(|found| found.total_rows).max().unwrap_or(0);
    (found.iter().enumerate().map(|(index, found)| matrix(index, found)).collect(), drives)
}

fn matrix(index: usize, found: &compare::Matrix) -> Matrix {
    let row = |row: &compare::MatrixRow| {
        (link(&Factor::Drive, &row.drive), row.cells.iter().map(|found| found.as_ref().map(cell)).collect())
    };
    Matrix {
        test: column(&found.column),
        index,
        corner: "Drive",
        across: found.headings.iter().map(|label| link(&found.across, label)).collect(),
        left_out: found.headings_left_out,
        rows: found.rows.iter().filter(|row| row.cells.iter().any(Option::is_some)).map(row).collect(),
    }
}

pub(crate) fn histories(evidence: &Evidence, filter: &Filter, place: LineName) -> Vec<History> {
    let mut histories: Vec<History> = Vec::new();
    for timeline in evidence.timelines(filter, TIMELINES, TIMELINE_POINTS) {
        let course = Course {
            place: place(&timeline).into_iter().flatten().collect::<Vec<_>>().join(" · "),
            figures: timeline.points.iter().map(|point| (point.at, point.value)).collect(),
            changes: timeline.steps.iter().map(|step| step.at).collect(),
        };
        match histories.iter_mut().find(|history| history.test.title == timeline.column.title) {
            Some(history) => history.courses.push(course),
            None => histories.push(History { test: column(&timeline.column), courses: vec![course] }),
        }
    }
    histories
}

pub(crate) fn heading(factor: &Factor) -> String {
    benchfleet_web::parts::capitalised(&factor.words())
}

pub(crate) fn column(column: &analysis::Column) -> Column {
    Column {
        title: column.title.clone(),
        unit: column.unit,
        better: Some(column.better),
        sort_href: None,
        is_sorted_by: false,
    }
}

fn cell(cell: &compare::Cell) -> Cell {
    Cell {
        value: cell.figure.value,
        interval: cell.figure.low.zip(cell.figure.high),
        ratio: cell.against_baseline.map(|against| analysis::times(against.ratio)),
        ceiling: cell.ceiling.as_ref().map(|ceiling| ceiling.practical),
        unranked: cell.unranked.clone(),
        results: cell.figure.results as u64,
        href: Some(paths::result(cell.figure.result)),
    }
}

pub(crate) fn link(factor: &Factor, label: &Label) -> Link {
    match factor {
        Factor::Machine => Link::machine(&label.name, label.value.parse().ok()),
        Factor::Drive => Link::drive(&label.name, label.value.parse().ok()),
        Factor::Interface => Link::interface(&label.name),
        _ => Link::plain(&label.name),
    }
}
