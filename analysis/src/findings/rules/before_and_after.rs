//! One drive in one place, before and after a change of tag, kernel, OS, file system, target or any other condition.

use crate::Factor;
use crate::findings::Finding;
use crate::findings::pair::Pair;
use crate::findings::pairing::{MOST_SIDES, each_with_each};
use crate::findings::record::Record;

const WEIGHT: f64 = 0.7;

pub(super) fn find(of_one_place: &[&Record]) -> Vec<Finding> {
    let latest = &of_one_place[..of_one_place.len().min(MOST_SIDES)];
    let pairs = each_with_each(latest).filter_map(|(first, second)| Pair::new(first, second));
    let direct = pairs.filter(|pair| !latest.iter().any(|third| lies_between(third, pair)));
    direct.map(|pair| pair.finding(WEIGHT, latest)).collect()
}

/// Whether a third setup splits the pair into two smaller steps, which say more.
fn lies_between(third: &Record, pair: &Pair) -> bool {
    let whole = pair.leader.setup.differences(pair.trailer.setup);
    let steps = pair.setups().map(|setup| setup.differences(third.setup));
    let splits_the_differences = steps.iter().all(|step| !step.is_empty() && step.is_subset(&whole) && *step != whole);

    let is_upgrade = matches!(pair.factor, Factor::Kernel | Factor::Firmware | Factor::AgentVersion);
    let is_a_version_between = steps.iter().all(|step| *step == whole) && {
        let [older, newer] = if pair.leader.last() < pair.trailer.first() {
            [pair.leader, pair.trailer]
        } else {
            [pair.trailer, pair.leader]
        };
        older.last() < third.first() && third.last() < newer.first()
    };
    let shares_a_test = third.primary().any(|series| pair.leader.counterpart(series).is_some());
    shares_a_test && (splits_the_differences || (is_upgrade && is_a_version_between))
}
