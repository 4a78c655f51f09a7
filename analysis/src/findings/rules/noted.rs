//! What one result shows by itself, such as a leak or a slow link. It holds until that test's next result.

use std::collections::HashSet;
use std::time::Duration;

use benchfleet_proto::measurement::{Warning, WarningCode};

use crate::findings::{Finding, Kind};
use crate::history::History;
use crate::{Factor, Point, Record};

const IMPORTANCE: f64 = 0.6;
const CHANGE_TOLD_FOR: Duration = Duration::from_secs(24 * 3600);

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    let is_noted = |record: &&Record| record.histories.iter().any(|each| noted_point(each).is_some());
    if !of_one_place.iter().any(is_noted) {
        return Vec::new();
    }
    let mut latest: Vec<(&Record, &History)> = Vec::new();
    for record in of_one_place {
        latest.extend(record.histories.iter().map(|history| (*record, history)));
    }
    latest.sort_by_key(|(_, history)| std::cmp::Reverse(history.points.last().map(|point| point.at)));
    let mut columns = HashSet::new();
    latest.retain(|(_, history)| columns.insert(&history.column().key));
    let mut findings = Vec::new();
    for (record, history) in latest {
        let Some(point) = noted_point(history) else { continue };
        findings.extend(point.noted.iter().flat_map(|notes| notes.iter()).map(|note| finding(record, point, note)));
    }
    findings
}

/// The latest point, if it has notes. A route changes in one result only, so that is told for a day.
fn noted_point(history: &History) -> Option<&Point> {
    let latest = history.points.last()?;
    let is_change = |point: &&Point| {
        point.noted.as_ref().is_some_and(|notes| notes.iter().any(|note| note.code == WarningCode::RouteChanged))
    };
    let mut recent = history.points.iter().rev().take_while(|point| latest.at.since(point.at) < CHANGE_TOLD_FOR);
    let change = if latest.measure.test.kind == "route" { recent.find(is_change) } else { None };
    change.or(Some(latest)).filter(|point| point.noted.is_some())
}

fn finding(record: &Record, point: &Point, note: &Warning) -> Finding {
    let names = [Factor::Drive, Factor::Machine].map(|factor| record.setup.name(&factor));
    let place: String = names.iter().flatten().map(|name| format!(", on {name}")).collect();
    let headline = format!("{} ({}{place}).", note.message.trim_end_matches('.'), point.measure.column.title);
    let mut finding = Finding::new(Kind::Observation, Factor::Limit, headline, &[&record.setup], point.at);
    finding.add_sentences(note.remedy.clone());
    finding.importance = IMPORTANCE;
    finding
}
