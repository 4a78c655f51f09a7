//! The results of one test in one place over time, across upgrades and tags, with their change points.

use std::collections::BTreeSet;

use benchfleet_proto::ids::ResultId;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};

use crate::changes::change_points;
use crate::compare::Filter;
use crate::evidence::group_by;
use crate::{Ceiling, Column, Evidence, Factor, Figure, Measure, Named, Point, Record, Setup};

/// Changes are looked for among this many of the latest results.
const RESULTS_SEARCHED: usize = 5_000;
/// The level on either side of a change is the median of up to this many results.
const RESULTS_IN_A_LEVEL: usize = 20;

/// Dated, ranked results of one column in one place, oldest first. Never empty.
pub(crate) struct Course<'a> {
    pub moments: Vec<(&'a Setup, &'a Point)>,
}

/// A move to a new level.
pub(crate) struct Change<'a> {
    pub last_before: (&'a Setup, &'a Point),
    pub first_after: (&'a Setup, &'a Point),
    pub before: Figure,
    pub after: Figure,
    /// When the results had come more than half of the way back.
    pub undone_at: Option<Timestamp>,
}

impl<'a> Course<'a> {
    /// One for each column of records that share a place.
    pub(crate) fn all_in(place: &[&'a Record]) -> Vec<Self> {
        let histories = place.iter().flat_map(|record| record.histories.iter().map(|history| (&record.setup, history)));
        let mut courses = Vec::new();
        for column in group_by(histories, |(_, history)| history.column_mark) {
            let all = column.iter().flat_map(|(setup, history)| history.points.iter().map(|point| (*setup, point)));
            let mut moments: Vec<_> = all.filter(|(_, point)| point.dated && !point.is_unranked()).collect();
            moments.sort_by_key(|(_, point)| (point.at, point.result));
            if !moments.is_empty() {
                courses.push(Self { moments });
            }
        }
        courses.sort_by(|a, b| a.measure().order().cmp(&b.measure().order()));
        courses
    }

    fn measure(&self) -> &'a Measure {
        &self.moments[0].1.measure
    }

    pub(crate) fn changes(&self) -> Vec<Change<'a>> {
        let recent = &self.moments[self.moments.len().saturating_sub(RESULTS_SEARCHED)..];
        let moments: Vec<_> = recent.iter().copied().filter(|(_, point)| point.value > 0.0).collect();
        let values: Vec<f64> = moments.iter().map(|(_, point)| point.value).collect();
        let bounds = [vec![0], change_points(&values), vec![values.len()]].concat();
        let levels: Vec<Level> =
            bounds.array_windows().filter_map(|&[start, end]| Level::of(&moments[start..end])).collect();
        let changes = (1..levels.len()).map(|index| {
            let (before, after) = (levels[index - 1].early, levels[index].early);
            let is_back = |now: Figure| (now.value / before.value).ln() / (after.value / before.value).ln() < 0.5;
            let back = levels[index..].iter().find(|level| is_back(level.early) || is_back(level.late));
            Change {
                last_before: moments[bounds[index] - 1],
                first_after: moments[bounds[index]],
                before,
                after,
                undone_at: back.map(|level| if is_back(level.early) { level.start } else { level.end }),
            }
        });
        changes.collect()
    }
}

/// The results between two change points.
struct Level {
    start: Timestamp,
    end: Timestamp,
    early: Figure,
    late: Figure,
}

impl Level {
    fn of(moments: &[(&Setup, &Point)]) -> Option<Self> {
        let median = |moments: &[(&Setup, &Point)]| {
            let figures: Vec<Figure> = moments.iter().rev().map(|(_, point)| Figure::of_point(point)).collect();
            Figure::median_of(&figures)
        };
        Some(Self {
            start: moments.first()?.1.at,
            end: moments.last()?.1.at,
            early: median(moments.chunks(RESULTS_IN_A_LEVEL).next()?)?,
            late: median(moments.rchunks(RESULTS_IN_A_LEVEL).next()?)?,
        })
    }
}

impl Change<'_> {
    pub(crate) fn column(&self) -> &Column {
        &self.first_after.1.measure.column
    }

    pub(crate) fn is_for_the_worse(&self) -> bool {
        self.column().merit(self.after.value) < self.column().merit(self.before.value)
    }

    /// What differed in the conditions at that moment.
    pub(crate) fn differences(&self) -> BTreeSet<Factor> {
        let mut factors = self.last_before.0.differences(self.first_after.0);
        factors.extend(self.last_before.1.measure.differences(&self.first_after.1.measure));
        factors
    }
}

/// A history, ready to be drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Timeline {
    pub machine: Option<Named>,
    pub drive: Option<Named>,
    pub interface: Option<String>,
    pub column: Column,
    pub ceiling: Option<Ceiling>,
    /// Oldest first. A long history is thinned evenly, and keeps its latest result.
    pub points: Vec<TimelinePoint>,
    /// How many results there were before thinning.
    pub results: usize,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct TimelinePoint {
    pub at: Timestamp,
    pub value: f64,
    pub result: ResultId,
}

/// A change point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Step {
    /// The time of the first result at the new level.
    pub at: Timestamp,
    pub before: f64,
    pub after: f64,
    pub for_the_worse: bool,
    /// What else differed at that moment.
    pub confounders: Vec<Factor>,
}

impl Evidence {
    /// The histories of the setups that match, the most recently tested place first.
    pub fn timelines(&self, filter: &Filter, most_timelines: usize, most_points: usize) -> Vec<Timeline> {
        let mut records: Vec<&Record> = self.matching(filter).collect();
        records.sort_by_key(|record| std::cmp::Reverse(record.last));
        let places = group_by(records, |record| record.setup.place());
        let courses = places.iter().flat_map(|place| Course::all_in(place));
        let wanted = courses.filter(|course| filter.admits_test(course.measure()));
        wanted.filter_map(|course| timeline(&course, filter, most_points)).take(most_timelines).collect()
    }
}

fn timeline(course: &Course, filter: &Filter, most_points: usize) -> Option<Timeline> {
    let shown: Vec<_> = course.moments.iter().filter(|(_, point)| filter.admits_time(point.at)).collect();
    let (setup, latest) = shown.last()?;
    let thinned = shown.iter().rev().step_by(shown.len().div_ceil(most_points.max(1))).rev();
    let steps = course.changes().into_iter().map(|change| Step {
        at: change.first_after.1.at,
        before: change.before.value,
        after: change.after.value,
        for_the_worse: change.is_for_the_worse(),
        confounders: change.differences().into_iter().collect(),
    });
    Some(Timeline {
        machine: setup.machine.clone(),
        drive: setup.drive.clone(),
        interface: setup.interface.clone(),
        column: latest.measure.column.clone(),
        ceiling: Ceiling::for_column(setup, &latest.measure.column),
        points: thinned
            .map(|(_, point)| TimelinePoint { at: point.at, value: point.value, result: point.result })
            .collect(),
        results: shown.len(),
        steps: steps.filter(|step| filter.admits_time(step.at)).collect(),
    })
}
