//! One metric of a history: its present level, and the changes that led there.

use benchfleet_proto::stats;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};

use super::detector::{Detector, Sample, Step};
use super::millis;
use crate::estimate::{Estimate, Parts, RESULTS_IN_A_FIGURE};
use crate::metric::MetricInfo;
use crate::{Direction, Period};

/// Beyond this many changes, the oldest that is no standing regression is forgotten.
const CHANGES_KEPT: usize = 12;
/// Beyond this many, the oldest is, whatever it is.
const MOST_CHANGES: usize = 64;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Track {
    /// The oldest first.
    changes: Vec<StoredChange>,
    pub(super) has_forgotten: bool,
    detector: Detector,
}

/// It keeps the results on either side, so that a selection can take its own figures from those that it includes.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct StoredChange {
    #[serde(with = "millis")]
    at: Timestamp,
    origin: Estimate,
    #[serde(with = "millis")]
    origin_at: Timestamp,
    before: Vec<Sample>,
    after: Vec<Sample>,
    is_for_the_worse: bool,
    undone_at: Option<i64>,
}

/// A move to a new level, as the results of one period show it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Change {
    pub last_before: Sample,
    pub first_after: Sample,
    pub before: Estimate,
    pub after: Estimate,
    /// The level of the latest results or, if the period lacks those, `after` again.
    pub latest: Estimate,
    pub is_for_the_worse: bool,
    /// No recorded factor changed with it, or shortly before.
    pub is_unexplained: bool,
    /// When the results had come more than half of the way back.
    pub undone_at: Option<Timestamp>,
}

/// Fewer results than this show no level.
const FEWEST_IN_A_LEVEL: usize = 3;

fn median(samples: &[Sample]) -> f64 {
    stats::median(&samples.iter().map(|sample| sample.value).collect::<Vec<_>>()).unwrap_or_default()
}

fn level(samples: &[Sample], period: Period) -> Option<Estimate> {
    let chosen = samples.iter().filter(|sample| period.holds(sample.at));
    let parts: Parts<Estimate> = chosen.map(|sample| Estimate::single(sample.value, sample.doubts)).collect();
    Estimate::median_of(&parts).filter(|_| parts.len() >= FEWEST_IN_A_LEVEL)
}

impl Track {
    pub(super) fn push(&mut self, sample: Sample, metric: &MetricInfo) {
        if sample.value + metric.offset() <= 0.0 {
            return;
        }
        if let Some(latest) = self.changes.last_mut().filter(|latest| latest.after.len() < RESULTS_IN_A_FIGURE) {
            latest.after.push(sample);
        }
        if let Some(step) = self.detector.push(sample, metric) {
            self.add_change(step, metric);
        }
    }

    fn add_change(&mut self, Step { origin, origin_at, before, after }: Step, metric: &MetricInfo) {
        let (at, now) = (after[0].at, median(&after));
        if let Some(latest) = self.changes.last_mut() {
            latest.after.retain(|sample| sample.at < at);
        }
        for earlier in &mut self.changes {
            if earlier.undone_at.is_none() && is_back(metric, [earlier.origin.value, median(&earlier.after)], now) {
                earlier.undone_at = Some(at.millis());
            }
        }
        let direction = metric.direction;
        let is_for_the_worse = direction != Direction::Neither && direction.merit(now) < direction.merit(origin.value);
        self.changes.push(StoredChange { at, origin, origin_at, before, after, is_for_the_worse, undone_at: None });
        if self.changes.len() > CHANGES_KEPT {
            let older = &self.changes[..self.changes.len() - CHANGES_KEPT / 2];
            let spare = older.iter().position(|change| !change.is_for_the_worse || change.undone_at.is_some());
            if let Some(index) = spare.or((self.changes.len() > MOST_CHANGES).then_some(0)) {
                self.changes.remove(index);
                self.has_forgotten = true;
            }
        }
    }

    /// When each new level began, the oldest first.
    pub(crate) fn change_times(&self) -> impl DoubleEndedIterator<Item = Timestamp> {
        self.changes.iter().map(|change| change.at)
    }

    /// Those that the period's own results show, the oldest first.
    pub(crate) fn changes_in(&self, period: Period, metric: &MetricInfo) -> Vec<Change> {
        self.changes.iter().filter_map(|change| self.seen_in(change, period, metric)).collect()
    }

    fn seen_in(&self, change: &StoredChange, period: Period, metric: &MetricInfo) -> Option<Change> {
        let after = level(&change.after, period)?;
        let before = if period.holds(change.origin_at) { change.origin } else { level(&change.before, period)? };
        // A slow drift shows only against the start of the old level, which the period may have left out.
        let step = (after.value + metric.offset()) / (before.value + metric.offset());
        let has_turned = (after.value > before.value) != (after.value > change.origin.value);
        if has_turned || (!period.holds(change.origin_at) && step.max(step.recip()) < metric.least_step()) {
            return None;
        }
        let recent = &self.detector.recent;
        let latest = level(recent, period);
        let has_drifted_back = |now: &Estimate| is_back(metric, [before.value, after.value], now.value);
        let drifted_back = latest.filter(has_drifted_back).and(recent.last()).map(|sample| sample.at);
        let first_after = *change.after.first()?;
        let mut just_before = change.before.iter().rev().take(FEWEST_IN_A_LEVEL);
        Some(Change {
            last_before: *change.before.last()?,
            first_after,
            before,
            after,
            latest: latest.unwrap_or(after),
            is_for_the_worse: change.is_for_the_worse,
            is_unexplained: just_before.all(|sample| sample.partition == first_after.partition),
            undone_at: change.undone_at.map(Timestamp::from).or(drifted_back).filter(|at| period.holds(*at)),
        })
    }
}

fn is_back(metric: &MetricInfo, [before, after]: [f64; 2], now: f64) -> bool {
    let distance = |value: f64| ((value + metric.offset()) / (before + metric.offset())).ln();
    distance(now) / distance(after) < 0.5
}
