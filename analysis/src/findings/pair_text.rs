//! The sentences that say how two setups compare.

use super::confounders::with_values;
use super::pair::{Contest, Pair};
use crate::words::{TestNames, list, phrases, virtue};
use crate::{Factor, Verdict, times};

pub(super) fn headline(pair: &Pair) -> String {
    let widest = pair.widest();
    let virtue = virtue(widest.column());
    let test = test_names(pair).of(widest.column());
    let ratio = times(widest.ratio.ratio);
    let all_same = pair.contests.iter().all(|contest| contest.ratio.verdict == Verdict::Same);
    let shared = shared_place(pair);
    if pair.factor == Factor::Drive {
        let [leader, trailer] = pair.names();
        return match (widest.is_clear(), all_same) {
            (true, _) => format!("{leader} is {ratio} as {virtue} as {trailer}{shared}, in {test}."),
            (false, true) => format!("There is no real difference between {leader} and {trailer}{shared}."),
            (false, false) => format!("The results are too noisy to tell {leader} from {trailer}{shared}."),
        };
    }
    let drive = pair.leader.setup.drive.as_ref().map_or("The test", |drive| &drive.name);
    let [leader, trailer] = sides(pair);
    match (widest.is_clear(), all_same) {
        (true, _) => format!("{drive}{shared} is {ratio} as {virtue}{leader} as{trailer}, in {test}."),
        (false, true) => format!("{drive}{shared} is as {virtue}{leader} as{trailer}: there is no real difference."),
        (false, false) => format!("{drive}{shared} is too noisy to tell whether it does better{leader} or{trailer}."),
    }
}

fn test_names<'a>(pair: &Pair<'a>) -> TestNames<'a> {
    TestNames::new(pair.contests.iter().map(Contest::column))
}

/// The interface and the machine, where both sides agree on them.
fn shared_place(pair: &Pair) -> String {
    let [leader, trailer] = pair.setups();
    phrases(leader, [Factor::Interface, Factor::Machine].iter().filter(|factor| leader.agrees(trailer, factor)))
}

/// Each side as a phrase. No tag is more likely the cause than another, and an interface is named with its machine.
fn sides(pair: &Pair) -> [String; 2] {
    let belongs = |confounder: &&Factor| {
        matches!((&pair.factor, confounder), (Factor::Tag(_), Factor::Tag(_)) | (Factor::Interface, Factor::Machine))
    };
    let factors: Vec<&Factor> = [&pair.factor].into_iter().chain(pair.confounders.iter().filter(belongs)).collect();
    pair.setups().map(|setup| phrases(setup, factors.iter().copied()))
}

pub(super) fn details(pair: &Pair) -> Vec<String> {
    let mut sentences = figures(pair);
    sentences.extend(sureness(pair));
    sentences.push(what_else_differs(pair));
    sentences
}

fn figures(pair: &Pair) -> Vec<String> {
    let names = test_names(pair);
    let widest = pair.widest();
    let mut sentences = Vec::new();
    if widest.is_clear() {
        let [winner, loser] = widest.sides().map(|side| widest.column().unit.show(side.figure.value));
        sentences.push(format!("That is {winner} against {loser}{}.", interval(widest)));
    }
    let leads = |leader_won: bool| {
        let won = pair.contests.iter().filter(|contest| contest.is_clear() && contest.leader_won == leader_won);
        let others = won.filter(|contest| !std::ptr::eq(*contest, widest));
        list(others.map(|contest| {
            format!("{} in {}{}", times(contest.ratio.ratio), names.of(contest.column()), interval(contest))
        }))
    };
    let judged = |verdict: Verdict| {
        let contests = pair.contests.iter().filter(|contest| contest.ratio.verdict == verdict);
        list(contests.map(|contest| names.of(contest.column())))
    };
    let same = if widest.is_clear() { "There is no real difference in" } else { "They agree in" };
    let openings = [
        ("It also leads by", leads(true)),
        ("It trails by", leads(false)),
        (same, judged(Verdict::Same)),
        ("The repeats disagree too much to tell in", judged(Verdict::Unclear)),
    ];
    let filled = openings.into_iter().filter(|(_, tests)| !tests.is_empty());
    sentences.extend(filled.map(|(opening, tests)| format!("{opening} {tests}.")));
    sentences
}

fn interval(contest: &Contest) -> String {
    match contest.ratio.low.zip(contest.ratio.high) {
        Some((low, high)) if times(low) != times(high) => format!(" ({} to {})", times(low), times(high)),
        _ => String::new(),
    }
}

fn sureness(pair: &Pair) -> Option<String> {
    let repeated = |side: usize| pair.contests.iter().any(|contest| contest.sides()[side].figure.has_interval());
    match (repeated(0), repeated(1)) {
        (true, true) => None,
        (false, false) => Some("This rests on one run each.".to_owned()),
        _ => Some("One side has only one run, so the intervals are too narrow.".to_owned()),
    }
}

fn what_else_differs(pair: &Pair) -> String {
    if pair.confounders.is_empty() {
        let is_of_a_drive = pair.leader.setup.drive.is_some();
        let gap = if is_of_a_drive && pair.leader.setup.interface.is_none() {
            ", but the interface was not recorded"
        } else {
            ""
        };
        return format!("Nothing else that was recorded differs{gap}.");
    }
    let differing = |contest: &&Contest| contest.winner.measure.test != contest.loser.measure.test;
    let [leader, trailer] = pair.contests.iter().find(differing).unwrap_or(pair.widest()).sides();
    let sides = [(&pair.leader.setup, &*leader.measure), (&pair.trailer.setup, &*trailer.measure)];
    let named = with_values(&pair.confounders, sides, " against ");
    let verb = if pair.confounders.len() == 1 { "differs" } else { "differ" };
    match (pair.widest().is_clear(), &pair.factor) {
        (false, _) => format!("They also differ in {named}."),
        (true, Factor::Drive) => format!("Besides the drive, {named} {verb}."),
        (true, _) => format!("This is confounded: {named} {verb} too, and may be the cause."),
    }
}
