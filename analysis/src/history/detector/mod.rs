//! Change points: where a series of values moves to a new level and stays there.
//!
//! Each decision uses only the values up to it, so a change that was reported once does not vanish when the next
//! result arrives. The work is done on logarithms, because noise and steps are shares of the value.
//!
//! There are two tests. A few values that agree, and lie beyond all that the level has shown, are a step at once.
//! Where the noise has long tails, it takes more values, and their ranks decide.

mod rank_sum;
mod tally;

use std::ops::RangeInclusive;

use benchfleet_proto::stats;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};

use super::millis;
use crate::Doubts;
use crate::estimate::Estimate;
use crate::metric::MetricInfo;
use rank_sum::{MOST_REFERENCE_VALUES, MOST_WINDOW_VALUES};
use tally::Tally;

/// How many values in a row must show the new level. One or two are outliers.
const WINDOWS: RangeInclusive<usize> = 3..=5;
/// A level is known from its first values, so that a slow drift is found too.
const LEVEL_VALUES: RangeInclusive<usize> = 3..=MOST_REFERENCE_VALUES;
/// Enough of the latest values for a window, and for the level just before it.
const RECENT_VALUES: usize = 12;
/// A level whose values spread wider than about 35% keeps enough of them for the longest window of ranks.
const NOISY_WIDTH: f64 = 0.3;
/// However sure its ranks are, a step of fewer deviations than this is lost in the noise.
const LEAST_DEVIATIONS: f64 = 0.75;
/// Fewer values than this may not have shown their tails yet, so those of a step must agree with each other:
const VALUES_THAT_SHOW_TAILS: usize = 40;
/// within this many deviations of the old level, or this share of the step.
const AGREEMENT: (f64, f64) = (5.0, 0.1);
/// However steady the others are, a value within about 10% of their median is no outlier.
const NEAREST_OUTLIER: f64 = 0.098;
/// How many standard errors a step must span where the noise is well known.
const STANDARD_ERRORS: f64 = 4.4;
/// Noise that was judged from `n` values may be too low, so `DOUBT / n` more standard errors are asked for.
const DOUBT: f64 = 11.5;
/// A few values can agree by luck, so the noise is judged as if some more had been seen with the usual noise.
const USUAL_NOISE: f64 = 0.035;
const USUAL_NOISE_WEIGHT: f64 = 4.0;
/// A value farther from its level than this many median deviations is an outlier. That is four standard deviations.
const OUTLIER: f64 = 6.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Noise {
    deviation: f32,
    values: u8,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Level {
    centre: f32,
    values: u8,
    noise: Noise,
}

/// One metric of one result.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Sample {
    #[serde(with = "millis")]
    pub at: Timestamp,
    pub value: f64,
    /// Its place among the history's partitions.
    pub partition: u32,
    pub doubts: Doubts,
}

/// A move to a new level, as it is first seen.
pub(super) struct Step {
    /// The old level, as its first values showed it.
    pub origin: Estimate,
    pub origin_at: Timestamp,
    /// The last values of the old level, and the first of the new. Neither is empty.
    pub before: Vec<Sample>,
    pub after: Vec<Sample>,
}

/// The place among the recent values where a new level begins, the old level, and the centre of the new.
type Found = (usize, Level, f64);

/// All that is remembered of the present level. It is the same size however long that lasts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Detector {
    first_values: Vec<f32>,
    first_doubts: Doubts,
    first_at: i64,
    count: usize,
    /// What the values before each of the `WINDOWS` show, the shortest window first.
    levels: [Option<Level>; 3],
    earlier_noise: Option<Noise>,
    /// Of the values before the recent ones.
    older: Tally,
    pub recent: Vec<Sample>,
}

impl Detector {
    /// The sample's value plus the metric's offset must be above zero.
    pub(super) fn push(&mut self, sample: Sample, metric: &MetricInfo) -> Option<Step> {
        self.remember(sample, metric);
        let logs: Vec<f64> = self.recent.iter().map(|sample| log(sample.value, metric)).collect();
        let (first, level, centre) = self.clear_step(&logs, metric).or_else(|| self.step_by_ranks(&logs, metric))?;
        let after = self.recent.split_off(first_of_new_level(&logs, first, level.centre.into(), centre));
        let old = std::mem::replace(self, Self { earlier_noise: Some(level.noise), ..Self::default() });
        after.iter().for_each(|sample| self.remember(*sample, metric));
        let first_values = old.first_values.iter().take(old.count - after.len());
        let parts: Vec<Estimate> =
            first_values.map(|value| Estimate::single((*value).into(), old.first_doubts)).collect();
        Some(Step { origin: Estimate::median_of(&parts)?, origin_at: old.first_at.into(), before: old.recent, after })
    }

    /// Of all the level's values up to some of the recent ones.
    fn tally_with(&self, logs: &[f64], level: Level) -> Tally {
        logs.iter().fold(self.older, |tally, log| tally.with(*log, level.centre.into()))
    }

    fn clear_step(&self, logs: &[f64], metric: &MetricInfo) -> Option<Found> {
        WINDOWS.zip(self.levels).find_map(|(length, level)| {
            let (level, (before, window)) = (level?, logs.split_at(logs.len().checked_sub(length)?));
            let centre = level.step_to(window, metric.least_step().ln())?;
            level.is_believable(window, centre, self.tally_with(before, level)).then_some((before.len(), level, centre))
        })
    }

    fn step_by_ranks(&self, logs: &[f64], metric: &MetricInfo) -> Option<Found> {
        // Most windows fail at their ends, which is far cheaper to see.
        let (so_far, least_step) = (f64::from(self.levels[0]?.centre), metric.least_step().ln());
        let direction = (logs.last()? - so_far).signum();
        let is_off = |log: &f64| (log - so_far) * direction >= least_step / 2.0;
        logs.last().filter(|log| is_off(log))?;
        let values: Vec<f32> = self.recent.iter().map(|sample| sample.value as f32).collect();
        let starts = *LEVEL_VALUES.start()..logs.len().checked_sub(*WINDOWS.start())?;
        starts.rev().filter(|first| is_off(&logs[*first])).find_map(|first| {
            let known = self.count - (logs.len() - first);
            let reference = self.first_values.get(..known).unwrap_or(&self.first_values);
            let passes =
                |independence| rank_sum::is_significant(reference, &values[first..], direction > 0.0, independence);
            let level = passes(1.0).then(|| self.level_of(reference, metric))??;
            let centre = stats::median(&logs[first..])?;
            let middle =
                log(stats::median(&reference.iter().map(|value| f64::from(*value)).collect::<Vec<_>>())?, metric);
            let [reach, start] = [centre, logs[first]].map(|log| (log - middle) * direction);
            let is_large =
                reach >= least_step.max(LEAST_DEVIATIONS * f64::from(level.noise.deviation)) && start >= reach / 2.0;
            (is_large && passes(self.tally_with(&logs[..first], level).independence()))
                .then_some((first, level, centre))
        })
    }

    fn level_of(&self, values: &[f32], metric: &MetricInfo) -> Option<Level> {
        let logs: Vec<f64> = values.iter().map(|value| log((*value).into(), metric)).collect();
        Level::of(&logs, self.earlier_noise)
    }

    fn remember(&mut self, sample: Sample, metric: &MetricInfo) {
        if self.count == 0 {
            self.first_at = sample.at.millis();
        }
        self.count += 1;
        if self.count <= *LEVEL_VALUES.end() {
            self.first_values.reserve_exact(1);
            self.first_values.push(sample.value as f32);
            self.first_doubts = self.first_doubts | sample.doubts;
        }
        let is_noisy = self.older.width() > NOISY_WIDTH;
        let kept = if is_noisy { MOST_WINDOW_VALUES + LEVEL_VALUES.start() } else { RECENT_VALUES };
        if let Some(level) = self.levels[0].filter(|_| self.recent.len() >= kept) {
            self.older = self.older.with(log(self.recent.remove(0).value, metric), level.centre.into());
        }
        self.recent.reserve_exact(1);
        self.recent.push(sample);
        let [mut newest, older, _] = self.levels;
        if let Some(values) = self.first_values.get(..self.count.saturating_sub(*WINDOWS.start())) {
            newest = self.level_of(values, metric);
        }
        self.levels = [newest, self.levels[0], older];
    }
}

fn log(value: f64, metric: &MetricInfo) -> f64 {
    (value + metric.offset()).ln()
}

/// A window can be the first to prove a step that began just before it.
fn first_of_new_level(logs: &[f64], mut first: usize, old: f64, new: f64) -> usize {
    while first > *LEVEL_VALUES.start() && (logs[first - 1] - new).abs() < (logs[first - 1] - old).abs() {
        first -= 1;
    }
    first
}

impl Level {
    /// A young level borrows the noise of the one before it, unless its own is greater.
    fn of(logs: &[f64], earlier_noise: Option<Noise>) -> Option<Self> {
        if logs.len() < *LEVEL_VALUES.start() {
            return None;
        }
        let kept = without_outliers(logs)?;
        let centre = mean(&kept);
        let squares: f64 = kept.iter().map(|log| (log - centre).powi(2)).sum();
        let variance =
            (squares + USUAL_NOISE_WEIGHT * USUAL_NOISE.powi(2)) / (kept.len() as f64 - 1.0 + USUAL_NOISE_WEIGHT);
        let own = Noise { deviation: variance.sqrt() as f32, values: kept.len() as u8 };
        let noise = match earlier_noise {
            Some(earlier) if earlier.values > own.values => {
                Noise { deviation: earlier.deviation.max(own.deviation), ..earlier }
            }
            _ => own,
        };
        Some(Self { centre: centre as f32, values: own.values, noise })
    }

    /// Whether a window is more than a few outliers in a row, given all the level's values `before` it.
    fn is_believable(&self, window: &[f64], centre: f64, before: Tally) -> bool {
        let (deviation, step) = (f64::from(self.noise.deviation), (centre - f64::from(self.centre)).abs());
        let spread = window.iter().fold(Tally::default(), |own, log| own.with(*log, centre)).width();
        // Outliers scatter, so a quiet level's old ones say nothing against values that are as quiet.
        if deviation <= USUAL_NOISE && spread <= 2.0 * deviation {
            return true;
        }
        let familiar = window.iter().filter(|log| before.covers(**log)).count();
        let agrees = spread <= f64::max(AGREEMENT.0 * deviation, AGREEMENT.1 * step);
        familiar <= usize::from(window.len() == *WINDOWS.end()) && (agrees || before.count() >= VALUES_THAT_SHOW_TAILS)
    }

    /// The window's own level, if that is clearly another one.
    fn step_to(&self, window: &[f64], smallest_step: f64) -> Option<f64> {
        let (centre, deviation) = (f64::from(self.centre), f64::from(self.noise.deviation));
        let error = deviation * (1.0 / window.len() as f64 + 1.0 / f64::from(self.values)).sqrt();
        let doubt = DOUBT / (f64::from(self.noise.values) - 1.0);
        let least_step = smallest_step.max((STANDARD_ERRORS + doubt) * error);
        if (window[0] - centre).abs() < least_step / 2.0 {
            return None;
        }
        let median = stats::median(window)?;
        let direction = (median - centre).signum();
        let reach = (median - centre).abs();
        let steps: Vec<f64> = window.iter().map(|log| (log - centre) * direction).collect();
        let strays = steps.iter().filter(|step| **step < reach / 2.0).count();
        let holds = steps[0] >= reach / 2.0 && strays <= usize::from(window.len() == *WINDOWS.end());
        // No single value may carry the mean, either way.
        let bounded: Vec<f64> = steps.iter().map(|step| step.clamp(reach - deviation, reach + deviation)).collect();
        (holds && mean(&bounded) >= least_step).then_some(median)
    }
}

/// At least two of three or more values are kept.
fn without_outliers(logs: &[f64]) -> Option<Vec<f64>> {
    let median = stats::median(logs)?;
    let deviations: Vec<f64> = logs.iter().map(|log| (log - median).abs()).collect();
    let farthest = (OUTLIER * stats::median(&deviations)?).max(NEAREST_OUTLIER);
    Some(logs.iter().copied().filter(|log| (log - median).abs() <= farthest).collect())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(test)]
mod tests;
