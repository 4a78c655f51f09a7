//! One setup against itself long ago, where there are too few results for a change point.

use crate::estimate::FAR_APART;
use crate::findings::contest::Contest;
use crate::findings::finding::magnitude;
use crate::findings::record::Record;
use crate::findings::{Finding, Kind};
use crate::select::Series;
use crate::words::{TestNames, day, list, place};
use crate::{Factor, times};

const WEIGHT: f64 = 0.8;
/// Runs that lie months apart differ by less than this for no lasting reason.
const LEAST_GAP: f64 = 1.2;

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    of_one_place.iter().filter_map(|record| finding(record)).collect()
}

/// The present figure leads.
fn against_the_past<'a>(now: &Series<'a>) -> Option<Contest<'a>> {
    let from = now.figure.from.filter(|from| from.since(now.view.span()[0]) > FAR_APART)?;
    let figure = now.view.figure_before(now.track, Some(from))?;
    let is_told = || now.view.changes(now.track).iter().any(|change| Some(change.first_after.at) > figure.until);
    let is_untold_past = figure.is_far_from(&now.figure) && !is_told() && !now.is_outdated();
    let contest = is_untold_past.then(|| Contest::of(*now, Series { figure, ..*now }))??;
    (contest.is_clear() && contest.gap >= LEAST_GAP.max(now.metric.least_step())).then_some(contest)
}

fn moved(contest: &Contest) -> String {
    let [_, ahead, behind] = contest.sides[0].metric.adjectives();
    let gap = contest.ratio.map(|ratio| format!("{} ", times(ratio.ratio))).unwrap_or_default();
    format!("{gap}{}", if contest.leader_won { ahead } else { behind })
}

fn finding(record: &Record) -> Option<Finding> {
    let mut contests: Vec<Contest> = record.series.iter().filter_map(against_the_past).collect();
    contests.sort_by(|a, b| b.is_primary().cmp(&a.is_primary()).then(b.gap.total_cmp(&a.gap)));
    let (widest, others) = contests.split_first()?;
    let names = TestNames::new(contests.iter().map(|contest| contest.sides[0].title()));
    let [now, then] = widest.sides;
    let (test, [now_day, then_day]) = (names.of(now.title()), [now.figure.until?, then.figure.until?].map(day));
    let headline = format!("{}: {test} was {} on {now_day} than on {then_day}.", place(record.setup), moved(widest));
    let mut finding = Finding::new(Kind::Difference, Factor::Time, headline, &[record.setup], record.last());
    let [from, to] = [then, now].map(|side| side.metric.unit.show(side.figure.value));
    let counts = format!("{} and {} results", then.figure.results, now.figure.results);
    finding.add_sentences([format!(
        "It went from {from} to {to}. That rests on {counts}, too few to call it a lasting change."
    )]);
    let also = others.iter().map(|contest| format!("{} was {}", names.of(contest.sides[0].title()), moved(contest)));
    finding.add_sentences((!others.is_empty()).then(|| format!("Besides, {}.", list(also))));
    finding.add_doubts(contests.iter().flat_map(|contest| contest.sides).map(|side| side.figure.doubts).collect());
    let sides = ["after", "before"].map(str::to_owned);
    finding.effects = contests.iter().filter_map(|contest| contest.effect(&sides)).collect();
    finding.sides = sides.into_iter().rev().collect();
    finding.importance = WEIGHT * (0.25 + 0.75 * magnitude(widest.gap));
    Some(finding)
}
