//! What changed over time in one place: regressions, recoveries and improvements.

use benchfleet_proto::time::Timestamp;

use crate::findings::confounders::with_values;
use crate::findings::finding::magnitude;
use crate::findings::{Effect, Finding, Kind};
use crate::timeline::{Change, Course};
use crate::words::{TestNames, day, list, place};
use crate::{Factor, Ratio, Record, Verdict, times};

/// Of each test's changes, this many of the latest are told, and every regression that still holds.
const CHANGES_TOLD: usize = 5;

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    let mut changes: Vec<Change> = Course::all_in(of_one_place).iter().flat_map(worth_telling).collect();
    changes.sort_by_key(|change| change.first_after.1.at);
    // The tests of one run change together, and make one finding.
    let mut events: Vec<Vec<Change>> = Vec::new();
    for change in changes {
        match events.iter_mut().find(|event| coincide(&event[0], &change)) {
            Some(event) => event.push(change),
            None => events.push(vec![change]),
        }
    }
    events.iter_mut().map(|event| finding(event)).collect()
}

/// The way back from a regression is told with that regression.
fn worth_telling<'a>(course: &Course<'a>) -> Vec<Change<'a>> {
    let mut changes = course.changes();
    let worse = changes.iter().filter(|change| change.is_for_the_worse());
    let recoveries: Vec<Timestamp> = worse.filter_map(|change| change.undone_at).collect();
    changes.retain(|change| change.is_for_the_worse() || !recoveries.contains(&change.first_after.1.at));
    let first_told = changes.len().saturating_sub(CHANGES_TOLD);
    let told = changes.into_iter().enumerate();
    told.filter(|(index, change)| *index >= first_told || kind(change) == Kind::Regression)
        .map(|(_, change)| change)
        .collect()
}

fn kind(change: &Change) -> Kind {
    match (change.is_for_the_worse(), change.undone_at) {
        (true, None) => Kind::Regression,
        (true, Some(_)) => Kind::Recovery,
        (false, _) => Kind::Improvement,
    }
}

/// Whether both could have happened at one moment, given that `later` was first seen no earlier.
fn coincide(earlier: &Change, later: &Change) -> bool {
    let overlap = later.last_before.1.at <= earlier.first_after.1.at;
    overlap && kind(earlier) == kind(later) && earlier.column() != later.column()
}

fn size(change: &Change) -> f64 {
    (change.after.value / change.before.value).ln().abs()
}

fn finding(event: &mut [Change]) -> Finding {
    let at = event[0].first_after.1.at;
    event.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let (largest, others) = (&event[0], &event[1..]);
    let names = TestNames::new(event.iter().map(Change::column));
    let setup = largest.first_after.0;
    let mut headline = format!("{}: {} {} on {}", place(setup), names.of(largest.column()), moved(largest), day(at));
    if let Some(undone_at) = largest.undone_at.filter(|_| largest.is_for_the_worse()) {
        headline.push_str(&format!(", and had recovered by {}", day(undone_at)));
    }
    let mut finding = Finding::new(kind(largest), Factor::Time, format!("{headline}."), &[setup], at);
    finding.confounders = largest.differences().into_iter().collect();
    finding.effects = event.iter().filter_map(effect).collect();
    finding.sides = vec!["before".to_owned(), "after".to_owned()];
    finding.add_sentences([levels(largest)]);
    let also = others.iter().map(|change| format!("{} {}", names.of(change.column()), moved(change)));
    finding.add_sentences((!others.is_empty()).then(|| format!("At the same time, {}.", list(also))));
    finding.add_sentences([what_differed(largest, &finding.confounders)]);
    let (least, range) = if finding.kind == Kind::Regression { (1.0, 1.0) } else { (0.25, 0.25) };
    finding.importance = least + range * magnitude(size(largest).exp());
    finding
}

/// "fell 15%", "rose 2.10×".
fn moved(change: &Change) -> String {
    let ratio = change.after.value / change.before.value;
    match ratio {
        ..0.5 => format!("fell {}", times(ratio.recip())),
        ..1.0 => format!("fell {:.0}%", (1.0 - ratio) * 100.0),
        ..2.0 => format!("rose {:.0}%", (ratio - 1.0) * 100.0),
        _ => format!("rose {}", times(ratio)),
    }
}

fn levels(change: &Change) -> String {
    let [before, after] = [change.before, change.after].map(|level| change.column().unit.show(level.value));
    let counts = format!("the medians of {} and {} results", change.before.results, change.after.results);
    let undone = change.undone_at.filter(|_| !change.is_for_the_worse());
    let ending = undone.map(|at| format!(", but the gain was gone by {}", day(at))).unwrap_or_default();
    format!("It went from {before} to {after}, {counts}{ending}.")
}

fn what_differed(change: &Change, confounders: &[Factor]) -> String {
    if confounders.is_empty() {
        return "Nothing that was recorded changed at that moment.".to_owned();
    }
    let sides = [change.last_before, change.first_after].map(|(setup, point)| (setup, &*point.measure));
    format!("What changed at that moment: {}.", with_values(confounders, sides, ", then "))
}

fn effect(change: &Change) -> Option<Effect> {
    let (before, after) = (&change.before, &change.after);
    let ratio = if before.value > after.value { Ratio::of(before, after) } else { Ratio::of(after, before) };
    let (name, better, worse) =
        if change.is_for_the_worse() { ("before", before, after) } else { ("after", after, before) };
    Some(Effect {
        test: change.first_after.1.measure.test.clone(),
        metric: change.column().metric.clone(),
        // Finding the change point has already shown that the difference is real.
        ratio: Ratio { verdict: Verdict::Different, ..ratio? },
        better: name.to_owned(),
        better_value: better.value,
        worse_value: worse.value,
    })
}
