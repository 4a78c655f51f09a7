//! What one result shows by itself, such as a leak or a slow link. It holds until that test's next result.

use std::collections::HashSet;

use benchfleet_proto::measurement::Warning;

use crate::findings::{Finding, Kind};
use crate::{Factor, Point, Record};

const IMPORTANCE: f64 = 0.6;

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    let is_noted = |record: &&Record| record.histories.iter().any(|each| each.points.last().is_some_and(has_notes));
    if !of_one_place.iter().any(is_noted) {
        return Vec::new();
    }
    let mut latest: Vec<(&Record, &Point)> = Vec::new();
    for record in of_one_place {
        latest.extend(record.histories.iter().filter_map(|history| Some((*record, history.points.last()?))));
    }
    latest.sort_by_key(|(_, point)| std::cmp::Reverse(point.at));
    let mut columns = HashSet::new();
    latest.retain(|(_, point)| columns.insert(&point.measure.column.key));
    let mut findings = Vec::new();
    for (record, point) in latest {
        findings.extend(point.noted.iter().flat_map(|notes| notes.iter()).map(|note| finding(record, point, note)));
    }
    findings
}

fn has_notes(point: &Point) -> bool {
    point.noted.is_some()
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
