//! Two setups, compared in every test that they share.

use std::collections::BTreeSet;

use super::finding::{Effect, Finding, Kind, magnitude};
use super::{pair_text, settle, witness};
use crate::history::History;
use crate::{Column, Factor, Ratio, Record, Setup, Verdict};

pub(super) struct Pair<'a> {
    /// The side that wins the widest gap.
    pub leader: &'a Record,
    pub trailer: &'a Record,
    pub factor: Factor,
    pub confounders: Vec<Factor>,
    /// Never empty, and in the order of a table's columns.
    pub contests: Vec<Contest<'a>>,
}

/// The share of its importance that a pair keeps when a weightier one has told of the same thing.
const ECHO: f64 = 0.55;

/// The findings of pairs that all vary one thing in one place. The weightiest stands for them, so that three
/// interfaces of one drive don't crowd out the only finding on another.
pub(super) fn findings_of(pairs: &[Pair], weight: f64, others: &[&Record]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = pairs.iter().map(|pair| pair.finding(weight, others)).collect();
    findings.sort_by(|a, b| b.importance.total_cmp(&a.importance));
    for echo in findings.iter_mut().skip(1) {
        echo.importance *= ECHO;
    }
    findings
}

/// One test that both sides ran.
pub(super) struct Contest<'a> {
    pub winner: &'a History,
    pub loser: &'a History,
    pub ratio: Ratio,
    pub leader_won: bool,
}

impl<'a> Contest<'a> {
    fn of(first: &'a History, second: &'a History) -> Option<Self> {
        if !first.is_comparable() || !second.is_comparable() {
            return None;
        }
        let first_is_larger = first.figure.value >= second.figure.value;
        let (larger, smaller) = if first_is_larger { (first, second) } else { (second, first) };
        let first_won = first.column().merit(first.figure.value) >= first.column().merit(second.figure.value);
        let (winner, loser) = if first_won { (first, second) } else { (second, first) };
        Some(Self { winner, loser, ratio: Ratio::of(&larger.figure, &smaller.figure)?, leader_won: first_won })
    }

    pub(super) fn column(&self) -> &'a Column {
        self.winner.column()
    }

    pub(super) fn is_clear(&self) -> bool {
        self.ratio.verdict == Verdict::Different
    }

    /// The leader's history, then the trailer's.
    pub(super) fn sides(&self) -> [&'a History; 2] {
        if self.leader_won { [self.winner, self.loser] } else { [self.loser, self.winner] }
    }
}

/// The contest with the widest clear gap or, if none is clear, with the widest gap.
fn widest<'a, 'b>(contests: &'b [Contest<'a>]) -> Option<&'b Contest<'a>> {
    contests.iter().max_by(|a, b| a.is_clear().cmp(&b.is_clear()).then(a.ratio.ratio.total_cmp(&b.ratio.ratio)))
}

impl<'a> Pair<'a> {
    /// `None` if they share no test, or differ in nothing that is known of both.
    pub(super) fn new(first: &'a Record, second: &'a Record) -> Option<Self> {
        let contest = |history: &'a History| Contest::of(history, second.history(&history.measure)?);
        let mut contests: Vec<Contest> = first.histories.iter().filter_map(contest).collect();
        let first_leads = widest(&contests)?.leader_won;
        for contest in &mut contests {
            contest.leader_won = contest.leader_won == first_leads;
        }
        let mut differences: BTreeSet<Factor> = first.setup.differences(&second.setup);
        let known_of_both = |factor: &&Factor| {
            matches!(factor, Factor::Tag(_))
                || (first.setup.name(factor).is_some() && second.setup.name(factor).is_some())
        };
        let factor = differences.iter().find(known_of_both)?.clone();
        differences.remove(&factor);
        differences
            .extend(contests.iter().flat_map(|contest| contest.winner.measure.differences(&contest.loser.measure)));
        if first.setup.drive.is_none() && contests.iter().any(|contest| contest.winner.measure.pattern().is_some()) {
            // Nothing says that two disk tests of unnamed drives were of one drive.
            differences.insert(Factor::Drive);
        }
        let (leader, trailer) = if first_leads { (first, second) } else { (second, first) };
        Some(Self { leader, trailer, factor, confounders: differences.into_iter().collect(), contests })
    }

    pub(super) fn widest(&self) -> &Contest<'a> {
        widest(&self.contests).unwrap_or(&self.contests[0])
    }

    pub(super) fn setups(&self) -> [&'a Setup; 2] {
        [&self.leader.setup, &self.trailer.setup]
    }

    /// The leader's value of the factor, then the trailer's.
    pub(super) fn names(&self) -> [String; 2] {
        let name = |setup: &Setup| setup.label(&self.factor).unwrap_or_else(|| format!("no {}", self.factor.words()));
        let names = self.setups().map(name);
        if names[0] != names[1] {
            return names;
        }
        // Two drives of one model. The end of an id is its random part.
        self.setups().map(|setup| {
            let id = setup.identity(&self.factor).unwrap_or_default();
            format!("{} (…{})", name(setup), id.get(id.len().saturating_sub(4)..).unwrap_or_default())
        })
    }

    /// `weight` is the importance of a huge difference with no confounder. `others` may speak for or against one.
    pub(super) fn finding(&self, weight: f64, others: &[&Record]) -> Finding {
        let clear = self.widest().is_clear();
        let kind = if clear { Kind::Difference } else { Kind::NoDifference };
        let at = self.leader.last.max(self.trailer.last);
        let mut finding = Finding::new(kind, self.factor.clone(), pair_text::headline(self), &self.setups(), at);
        finding.add_sentences(pair_text::details(self));
        if clear {
            finding.add_sentences(witness::testimony(self, others));
            finding.settle = settle::run_for(self).map(Box::new);
            finding.add_sentences(finding.settle.as_ref().map(|settle| settle.text.clone()));
        }
        let size = if clear { 0.25 + 0.75 * magnitude(self.widest().ratio.ratio) } else { 0.2 };
        finding.importance = weight * size * if self.confounders.is_empty() { 1.0 } else { 0.85 };
        finding.confounders = self.confounders.clone();
        finding.effects = self.effects();
        finding.sides = self.names().into();
        finding
    }

    fn effects(&self) -> Vec<Effect> {
        let [leader, trailer] = self.names();
        let effects = self.contests.iter().map(|contest| Effect {
            test: contest.winner.measure.test.clone(),
            metric: contest.column().metric.clone(),
            ratio: contest.ratio,
            better: if contest.leader_won { leader.clone() } else { trailer.clone() },
            better_value: contest.winner.figure.value,
            worse_value: contest.loser.figure.value,
        });
        effects.collect()
    }
}
