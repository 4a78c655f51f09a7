//! What changed over time in one place: regressions, recoveries and improvements.

use benchfleet_proto::time::Timestamp;

use crate::findings::confounders::with_values;
use crate::findings::finding::magnitude;
use crate::findings::record::Record;
use crate::findings::{Effect, Finding, Kind};
use crate::hash::group_by;
use crate::history::Change;
use crate::metric::{MetricInfo, title_with};
use crate::select::View;
use crate::words::{TestNames, day, list, place};
use crate::{Direction, Factor, Ratio, Verdict, times};

/// Of each test's changes, this many of the latest are told, and every regression that still holds.
const CHANGES_TOLD: usize = 5;
/// This many regressions in a row are told as one decline.
const STEPS_IN_A_DECLINE: usize = 3;

/// A change of one metric of one history.
struct Move<'a> {
    change: Change,
    metric: &'a MetricInfo,
    is_primary: bool,
    /// Those of the last result before it, and of the first after it.
    views: [View<'a>; 2],
    /// Of a decline: how many steps it has, and when the last was.
    steps: Option<(usize, Timestamp)>,
}

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    let views: Vec<View> = of_one_place.iter().flat_map(|record| record.views.iter().copied()).collect();
    findings(&views, join_declines)
}

pub(in crate::findings) fn every_step(of_one_place: &[View]) -> Vec<Finding> {
    findings(of_one_place, |moves| moves)
}

fn findings<'a>(views: &[View<'a>], join: fn(Vec<Move<'a>>) -> Vec<Move<'a>>) -> Vec<Finding> {
    let mut moves: Vec<Move> = Vec::new();
    for history in group_by(views, |view| view.history()) {
        moves.extend(history[0].watched().flat_map(|track| join(worth_telling(*history[0], track))));
    }
    moves.sort_by_key(|each| each.change.first_after.at);
    // The tests of one run change together, and make one finding.
    let mut events: Vec<Vec<Move>> = Vec::new();
    for each in moves {
        match events.iter_mut().find(|event| coincide(event, &each)) {
            Some(event) => event.push(each),
            None => events.push(vec![each]),
        }
    }
    events.iter_mut().map(|event| finding(event)).collect()
}

/// The way back from a regression is told with that regression.
fn worth_telling(view: View<'_>, track: usize) -> Vec<Move<'_>> {
    let mut changes = view.changes(track);
    let worse = changes.iter().filter(|change| change.is_for_the_worse);
    let recoveries: Vec<Timestamp> = worse.filter_map(|change| change.undone_at).collect();
    changes.retain(|change| change.is_for_the_worse || !recoveries.contains(&change.first_after.at));
    let first_told = changes.len().saturating_sub(CHANGES_TOLD);
    let moves = changes.into_iter().enumerate().filter_map(|(index, change)| {
        let views = [view.sibling(change.last_before.partition)?, view.sibling(change.first_after.partition)?];
        let each =
            Move { change, metric: view.metric(track), is_primary: view.primary() == Some(track), views, steps: None };
        (index >= first_told || each.kind() == Kind::Regression).then_some(each)
    });
    moves.collect()
}

/// A slow drift is found as one small step after another.
fn join_declines(moves: Vec<Move<'_>>) -> Vec<Move<'_>> {
    let mut joined = Vec::new();
    for run in moves.chunk_by(|a, b| a.kind() == Kind::Regression && b.kind() == Kind::Regression) {
        match run {
            [first, .., last] if run.len() >= STEPS_IN_A_DECLINE => joined.push(Move {
                change: Change { after: last.change.latest, ..first.change },
                views: [first.views[0], last.views[1]],
                steps: Some((run.len(), last.change.first_after.at)),
                ..*first
            }),
            _ => joined.extend(run.iter().map(|each| Move { ..*each })),
        }
    }
    joined
}

/// Whether all could have happened at one moment, given that `later` was first seen no earlier.
fn coincide(event: &[Move], later: &Move) -> bool {
    let (first, setup) = (&event[0], later.views[1].setup);
    let is_again = |known: &Move| known.views[1].history() == later.views[1].history() && known.metric == later.metric;
    later.change.last_before.at <= first.change.first_after.at
        && (first.kind(), first.steps.is_some()) == (later.kind(), later.steps.is_some())
        && first.views[1].setup.history_key == setup.history_key
        && !event.iter().any(is_again)
}

fn finding(event: &mut [Move]) -> Finding {
    let at = event[0].change.first_after.at;
    event.sort_by(|a, b| b.is_primary.cmp(&a.is_primary).then(b.size().total_cmp(&a.size())));
    let (largest, others) = (&event[0], &event[1..]);
    let names = TestNames::new(event.iter().map(Move::title));
    let setup = largest.views[1].setup;
    let when = match (largest.steps, largest.change.undone_at.filter(|_| largest.change.is_for_the_worse)) {
        (Some((steps, last)), _) => format!("in {steps} steps from {} to {}", day(at), day(last)),
        (None, Some(undone_at)) => format!("on {}, and had recovered by {}", day(at), day(undone_at)),
        (None, None) => format!("on {}", day(at)),
    };
    let headline = format!("{}: {} {} {when}.", place(setup), names.of(largest.title()), largest.moved());
    let mut finding = Finding::new(largest.kind(), Factor::Time, headline, &[setup], (true, at));
    finding.last_step_at = event.iter().filter_map(|each| Some(each.steps?.1)).max();
    finding.confounders = largest.views[0].differences(&largest.views[1]).into_iter().collect();
    finding.effects = event.iter().filter_map(Move::effect).collect();
    finding.sides = vec!["before".to_owned(), "after".to_owned()];
    finding.add_sentences([largest.levels()]);
    let also = others.iter().map(|each| format!("{} {}", names.of(each.title()), each.moved()));
    finding.add_sentences((!others.is_empty()).then(|| format!("At the same time, {}.", list(also))));
    finding.add_doubts(event.iter().map(|each| each.change.before.doubts | each.change.after.doubts).collect());
    finding.add_sentences([largest.what_differed()]);
    let (least, range) = if finding.kind == Kind::Regression { (1.0, 1.0) } else { (0.25, 0.25) };
    finding.importance = least + range * magnitude(largest.size().exp());
    finding
}

impl Move<'_> {
    fn kind(&self) -> Kind {
        match (self.change.is_for_the_worse, self.change.undone_at) {
            _ if self.metric.direction == Direction::Neither => Kind::Difference,
            (true, None) => Kind::Regression,
            (true, Some(_)) => Kind::Recovery,
            (false, _) => Kind::Improvement,
        }
    }

    fn title(&self) -> String {
        let test = self.views[1].test;
        title_with(test.title.clone(), &test.test, self.metric)
    }

    fn size(&self) -> f64 {
        let [before, after] = [self.change.before, self.change.after].map(|level| level.value + self.metric.offset());
        (after / before).ln().abs()
    }

    fn shown(&self) -> [String; 2] {
        [self.change.before, self.change.after].map(|level| self.metric.unit.show(level.value))
    }

    /// "fell 15%", "rose 2.10×". A share, such as of packets lost, is told by its two values.
    fn moved(&self) -> String {
        let ratio = self.change.after.value / self.change.before.value;
        let [before, after] = self.shown();
        match ratio {
            _ if self.metric.offset() > 0.0 => {
                format!("{} from {before} to {after}", if ratio < 1.0 { "fell" } else { "rose" })
            }
            ..0.5 => format!("fell {}", times(ratio.recip())),
            ..1.0 => format!("fell {:.0}%", (1.0 - ratio) * 100.0),
            ..2.0 => format!("rose {:.0}%", (ratio - 1.0) * 100.0),
            _ => format!("rose {}", times(ratio)),
        }
    }

    fn levels(&self) -> String {
        let (Change { before, after, undone_at, is_for_the_worse, .. }, [from, to]) = (self.change, self.shown());
        let counts = format!("the medians of {} and {} results", before.results, after.results);
        let ending = undone_at.filter(|_| !is_for_the_worse).map(|at| format!(", but that was gone by {}", day(at)));
        format!("It went from {from} to {to}, {counts}{}.", ending.unwrap_or_default())
    }

    fn what_differed(&self) -> String {
        let moment = if self.steps.is_some() { "meanwhile" } else { "at that moment" };
        let factors = self.views[0].all_differences(&self.views[1]);
        if factors.is_empty() {
            return format!("Nothing that was recorded changed {moment}.");
        }
        let named = factors.iter().map(|factor| with_values(factor, self.views.map(|view| (view, None)), ", then "));
        format!("What changed {moment}: {}.", list(named))
    }

    fn effect(&self) -> Option<Effect> {
        let (before, after) = (&self.change.before, &self.change.after);
        let ratio = if before.value > after.value { Ratio::of(before, after) } else { Ratio::of(after, before) };
        let merit = |value: f64| self.metric.direction.merit(value);
        let (name, better, worse) =
            if merit(before.value) > merit(after.value) { ("before", before, after) } else { ("after", after, before) };
        Some(Effect {
            test: self.views[1].test.test.clone(),
            metric: self.metric.name.to_string(),
            // Finding the change point has already shown that the difference is real.
            ratio: Ratio { verdict: Verdict::Different, ..ratio? },
            better: name.to_owned(),
            better_value: better.value,
            worse_value: worse.value,
        })
    }
}
