//! Chooses which setups to compare, without pairing everything with everything.

use super::pair::Pair;
use crate::evidence::group_by;
use crate::{Factor, Record};

/// Up to this many sides are each compared with each. More are each compared with the best.
pub(super) const MOST_SIDES: usize = 8;
/// How many of a side's latest setups are searched for the fairest pair.
const SETUPS_SEARCHED: usize = 8;

/// Pairs records, latest first, that differ in `factor`. Those of which it is not known are left out.
pub(super) fn pairs_across<'a>(records: &[&'a Record], factor: &Factor) -> Vec<Pair<'a>> {
    let known = records.iter().copied().filter(|record| record.setup.identity(factor).is_some());
    let sides = group_by(known, |record| record.setup.identity(factor));
    if sides.len() <= MOST_SIDES {
        return each_with_each(&sides).filter_map(|(first, second)| fairest(first, second)).collect();
    }
    let Some(best) = best_side(&sides) else { return Vec::new() };
    let others = sides.iter().filter(|side| !std::ptr::eq(*side, best));
    others.filter_map(|side| fairest(best, side)).collect()
}

pub(super) fn each_with_each<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(index, first)| items[index + 1..].iter().map(move |second| (first, second)))
}

/// The pair with the fewest confounders, and of those the latest.
pub(super) fn fairest<'a>(first: &[&'a Record], second: &[&'a Record]) -> Option<Pair<'a>> {
    let mut candidates = Vec::new();
    for ours in first.iter().take(SETUPS_SEARCHED) {
        candidates.extend(second.iter().take(SETUPS_SEARCHED).filter_map(|theirs| Pair::new(ours, theirs)));
    }
    candidates.into_iter().min_by_key(|pair| pair.confounders.len())
}

/// The side that does best in the test that most sides have.
fn best_side<'a, 'b>(sides: &'b [Vec<&'a Record>]) -> Option<&'b Vec<&'a Record>> {
    let histories = sides.iter().flat_map(|side| side[0].histories.iter().map(move |history| (side, history)));
    let by_column =
        group_by(histories.filter(|(_, history)| history.is_comparable()), |(_, history)| history.column_mark);
    let commonest = by_column.into_iter().rev().max_by_key(Vec::len)?;
    let merits = commonest.into_iter().map(|(side, history)| (side, history.column().merit(history.figure.value)));
    merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(side, _)| side)
}
