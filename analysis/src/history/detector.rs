//! Change points: where a series of values moves to a new level and stays there.
//!
//! Each decision uses only the values up to it, so a change that was reported once does not vanish when the next
//! result arrives. The work is done on logarithms, because noise and steps are shares of the value.

use std::ops::RangeInclusive;

use benchfleet_proto::stats;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};

use super::millis;
use crate::Doubts;
use crate::estimate::Estimate;
use crate::metric::MetricInfo;

/// How many values in a row must show the new level. One or two are outliers.
const WINDOWS: RangeInclusive<usize> = 3..=5;
/// A level is known from its first values, so that a slow drift is found too.
const LEVEL_VALUES: RangeInclusive<usize> = 3..=40;
/// Enough of the latest values for a window, and for the level just before it.
const RECENT_VALUES: usize = 12;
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
    pub recent: Vec<Sample>,
}

impl Detector {
    /// The sample's value plus the metric's offset must be above zero.
    pub(super) fn push(&mut self, sample: Sample, metric: &MetricInfo) -> Option<Step> {
        self.remember(sample, metric);
        let logs: Vec<f64> = self.recent.iter().map(|sample| log(sample.value, metric)).collect();
        let (first, level, centre) = WINDOWS.zip(self.levels).find_map(|(length, level)| {
            let first = logs.len().checked_sub(length)?;
            Some((first, level?, level?.step_to(&logs[first..], metric.least_step().ln())?))
        })?;
        let after = self.recent.split_off(first_of_new_level(&logs, first, level.centre.into(), centre));
        let old = std::mem::replace(self, Self { earlier_noise: Some(level.noise), ..Self::default() });
        after.iter().for_each(|sample| self.remember(*sample, metric));
        let first_values = old.first_values.iter().take(old.count - after.len());
        let parts: Vec<Estimate> =
            first_values.map(|value| Estimate::single((*value).into(), old.first_doubts)).collect();
        Some(Step { origin: Estimate::median_of(&parts)?, origin_at: old.first_at.into(), before: old.recent, after })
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
        if self.recent.len() == RECENT_VALUES {
            self.recent.remove(0);
        }
        self.recent.reserve_exact(1);
        self.recent.push(sample);
        let [mut newest, older, _] = self.levels;
        if let Some(values) = self.first_values.get(..self.count.saturating_sub(*WINDOWS.start())) {
            let logs: Vec<f64> = values.iter().map(|value| log((*value).into(), metric)).collect();
            newest = Level::of(&logs, self.earlier_noise);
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
mod tests {
    use fastrand::Rng;

    use super::*;

    const SERIES: usize = 1_000;

    /// The index of the first value of each new level.
    fn change_points(values: &[f64]) -> Vec<usize> {
        let (mut detector, metric) = (Detector::default(), MetricInfo::new("iops", Default::default(), None));
        let sample =
            |(at, value): (i64, &f64)| Sample { at: at.into(), value: *value, partition: 0, doubts: Doubts::default() };
        let steps = (0..).zip(values).filter_map(|each| detector.push(sample(each), &metric));
        steps.map(|step| step.after[0].at.millis() as usize).collect()
    }

    /// Normal noise with a standard deviation of 3%.
    fn noisy(rng: &mut Rng, level: f64, count: usize) -> Vec<f64> {
        let mut normal = || (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos();
        (0..count).map(|_| level * (1.0 + 0.03 * normal())).collect()
    }

    fn count_of(seed: u64, mut happens: impl FnMut(&mut Rng) -> bool) -> usize {
        let mut rng = Rng::with_seed(seed);
        (0..SERIES).filter(|_| happens(&mut rng)).count()
    }

    #[test]
    fn at_most_one_steady_series_in_100_is_flagged() {
        let flagged = count_of(1, |rng| !change_points(&noisy(rng, 100.0, 100)).is_empty());
        println!("{flagged} of {SERIES} steady series were flagged");
        assert!(flagged <= SERIES / 100);
    }

    #[test]
    fn lone_outliers_are_no_change() {
        let flagged = count_of(2, |rng| {
            let mut values = noisy(rng, 100.0, 100);
            for third in [0..30, 35..65, 70..100] {
                values[rng.usize(third)] *= [0.3, 0.5, 0.8, 2.0][rng.usize(..4)];
            }
            !change_points(&values).is_empty()
        });
        println!("{flagged} of {SERIES} series with outliers were flagged");
        assert!(flagged <= SERIES / 100);
    }

    #[test]
    fn at_least_95_steps_of_15_percent_in_100_are_found_within_five_results() {
        for level in [85.0, 115.0] {
            for before in [10, 20, 50, 95] {
                let found = count_of(3, |rng| {
                    let values = [noisy(rng, 100.0, before), noisy(rng, level, 5)].concat();
                    change_points(&values).iter().any(|index| index.abs_diff(before) <= 2)
                });
                println!("{found} of {SERIES} steps to {level} after {before} results were found");
                assert!(found >= SERIES * 95 / 100);
            }
        }
    }

    #[test]
    fn a_short_dip_is_found_with_its_end() {
        let mut rng = Rng::with_seed(4);
        let values = [noisy(&mut rng, 100.0, 20), noisy(&mut rng, 60.0, 3), noisy(&mut rng, 100.0, 10)].concat();
        assert_eq!(change_points(&values), [20, 23]);
    }

    #[test]
    fn a_slow_drift_is_found() {
        let values: Vec<f64> = (0..400).map(|day| 100.0 - 0.04 * f64::from(day)).collect();
        assert!(!change_points(&values).is_empty());
    }

    #[test]
    fn a_perfectly_steady_series_needs_a_step_that_matters() {
        assert!(change_points(&[[100.0; 10], [101.0; 10]].concat()).is_empty());
        assert_eq!(change_points(&[[100.0; 10], [90.0; 10]].concat()), [10]);
    }
}
