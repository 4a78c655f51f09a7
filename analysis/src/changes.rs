//! Change points: where a series of values moves to a new level and stays there.
//!
//! Each decision uses only the values up to it, so a change that was reported once does not vanish when the next
//! result arrives. The work is done on logarithms, because noise and steps are shares of the value.

use std::ops::RangeInclusive;

use benchfleet_proto::stats;

/// How many values in a row must show the new level. One or two are outliers.
const WINDOWS: RangeInclusive<usize> = 3..=5;
/// A level is known from its first values, so that a slow drift is found too.
const LEVEL_VALUES: RangeInclusive<usize> = 3..=40;
/// 5%. A smaller step is not worth a finding, however steady the series.
const SMALLEST_STEP: f64 = 0.049;
/// How many standard errors a step must span where the noise is well known.
const STANDARD_ERRORS: f64 = 4.4;
/// Noise that was judged from `n` values may be too low, so `DOUBT / n` more standard errors are asked for.
const DOUBT: f64 = 11.5;
/// A few values can agree by luck, so the noise is judged as if some more had been seen with the usual noise.
const USUAL_NOISE: f64 = 0.035;
const USUAL_NOISE_WEIGHT: f64 = 4.0;
/// A value farther from its level than this many median deviations is an outlier. That is four standard deviations.
const OUTLIER: f64 = 6.0;

#[derive(Debug, Clone, Copy)]
struct Noise {
    deviation: f64,
    values: usize,
}

#[derive(Debug, Clone, Copy)]
struct Level {
    centre: f64,
    values: usize,
    noise: Noise,
}

/// The index of the first value of each new level. All values must be above zero.
pub(crate) fn change_points(values: &[f64]) -> Vec<usize> {
    let logs: Vec<f64> = values.iter().map(|value| value.ln()).collect();
    let mut changes = Vec::new();
    let mut start = 0;
    let mut earlier_noise = None;
    while let Some((offset, noise)) = next_change(&logs[start..], earlier_noise) {
        start += offset;
        changes.push(start);
        earlier_noise = Some(noise);
    }
    changes
}

fn next_change(logs: &[f64], earlier_noise: Option<Noise>) -> Option<(usize, Noise)> {
    // `levels[n]` is the level that the first `n` values show.
    let known = logs.len().min(*LEVEL_VALUES.end());
    let levels: Vec<Option<Level>> = (0..=known).map(|count| Level::of(&logs[..count], earlier_noise)).collect();
    for end in 0..=logs.len() {
        for first in WINDOWS.filter_map(|length| end.checked_sub(length)) {
            let Some(level) = levels[first.min(known)] else { continue };
            if let Some(centre) = level.step_to(&logs[first..end]) {
                return Some((first_of_new_level(logs, first, level.centre, centre), level.noise));
            }
        }
    }
    None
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
        let own = Noise { deviation: variance.sqrt(), values: kept.len() };
        let noise = match earlier_noise {
            Some(earlier) if earlier.values > own.values => {
                Noise { deviation: earlier.deviation.max(own.deviation), ..earlier }
            }
            _ => own,
        };
        Some(Self { centre, values: kept.len(), noise })
    }

    /// The window's own level, if that is clearly another one.
    fn step_to(&self, window: &[f64]) -> Option<f64> {
        let error = self.noise.deviation * (1.0 / window.len() as f64 + 1.0 / self.values as f64).sqrt();
        let doubt = DOUBT / (self.noise.values - 1) as f64;
        let least_step = SMALLEST_STEP.max((STANDARD_ERRORS + doubt) * error);
        if (window[0] - self.centre).abs() < least_step / 2.0 {
            return None;
        }
        let median = stats::median(window)?;
        let direction = (median - self.centre).signum();
        let reach = (median - self.centre).abs();
        let steps: Vec<f64> = window.iter().map(|log| (log - self.centre) * direction).collect();
        let strays = steps.iter().filter(|step| **step < reach / 2.0).count();
        let holds = steps[0] >= reach / 2.0 && strays <= usize::from(window.len() == *WINDOWS.end());
        // No single value may carry the mean, either way.
        let slack = self.noise.deviation;
        let bounded: Vec<f64> = steps.iter().map(|step| step.clamp(reach - slack, reach + slack)).collect();
        (holds && mean(&bounded) >= least_step).then_some(median)
    }
}

/// At least two of three or more values are kept.
fn without_outliers(logs: &[f64]) -> Option<Vec<f64>> {
    let median = stats::median(logs)?;
    let deviations: Vec<f64> = logs.iter().map(|log| (log - median).abs()).collect();
    let farthest = (OUTLIER * stats::median(&deviations)?).max(2.0 * SMALLEST_STEP);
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
