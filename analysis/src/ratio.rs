//! The ratio of two figures, and whether it is a real difference.

use benchfleet_proto::units::figure;
use serde::{Deserialize, Serialize};

use crate::estimate::Estimate;

/// Less than this is no real difference, even where repeats show that it is there.
const NEGLIGIBLE: f64 = 1.03;
/// What two single runs of the same thing commonly differ by.
const BETWEEN_RUNS: f64 = 1.05;
/// An interval that holds 1 and stays within this shows that there is no real difference.
const NARROW: f64 = 1.15;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Different,
    /// No real difference.
    Same,
    /// The repeats disagree too much to tell.
    Unclear,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Ratio {
    pub ratio: f64,
    /// The least and the most that the two intervals allow. Absent when neither side has repeats.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub verdict: Verdict,
}

impl Ratio {
    /// `top` ÷ `bottom`. `None` unless both are above zero.
    pub(crate) fn of(top: &Estimate, bottom: &Estimate) -> Option<Self> {
        let ratio = top.value / bottom.value;
        if !(top.value > 0.0 && ratio > 0.0 && ratio.is_finite()) {
            return None;
        }
        let [ours, theirs] = [top, bottom].map(|side| side.interval.unwrap_or((side.value, side.value)));
        let (low, high) = (ours.0 / theirs.1, ours.1 / theirs.0);
        let bounded = top.interval.or(bottom.interval).is_some() && low > 0.0 && high >= low && high.is_finite();
        let gap = ratio.max(ratio.recip());
        let least_gap = if top.interval.and(bottom.interval).is_some() { NEGLIGIBLE } else { BETWEEN_RUNS };
        let verdict = if bounded && (low..=high).contains(&1.0) {
            let narrow = high <= NARROW && low >= NARROW.recip();
            if narrow && gap < BETWEEN_RUNS { Verdict::Same } else { Verdict::Unclear }
        } else if gap < least_gap {
            Verdict::Same
        } else {
            Verdict::Different
        };
        Some(Self { ratio, low: bounded.then_some(low), high: bounded.then_some(high), verdict })
    }

    /// As `of`, with the verdict on the figures plus `offset`.
    pub(crate) fn judged(top: &Estimate, bottom: &Estimate, offset: f64) -> Option<Self> {
        Some(Self {
            verdict: Self::of(&top.shifted(offset), &bottom.shifted(offset))?.verdict,
            ..Self::of(top, bottom)?
        })
    }
}

/// A ratio in words, with the digits that matter: "1.86×", "8.0×", "259×".
pub fn times(ratio: f64) -> String {
    match ratio {
        ..0.1 => format!("{}×", figure(ratio)),
        ..2.5 => format!("{ratio:.2}×"),
        ..99.95 => format!("{ratio:.1}×"),
        _ => format!("{}×", figure(ratio)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(value: f64, reach: f64) -> Estimate {
        let interval = (reach > 0.0).then_some((value - reach, value + reach));
        Estimate { interval, ..Estimate::single(value, crate::Doubts::default()) }
    }

    fn verdict(top: Estimate, bottom: Estimate) -> Verdict {
        Ratio::of(&top, &bottom).unwrap().verdict
    }

    #[test]
    fn the_interval_spans_what_both_figures_allow() {
        let ratio = Ratio::of(&around(200.0, 20.0), &around(100.0, 20.0)).unwrap();
        assert_eq!((ratio.ratio, ratio.low, ratio.high), (2.0, Some(1.5), Some(2.75)));
    }

    #[test]
    fn repeats_decide_whether_a_gap_is_real() {
        assert_eq!(verdict(around(104.0, 0.5), around(100.0, 0.5)), Verdict::Different);
        assert_eq!(verdict(around(104.0, 3.0), around(100.0, 3.0)), Verdict::Same);
        assert_eq!(verdict(around(130.0, 40.0), around(100.0, 3.0)), Verdict::Unclear);
    }

    #[test]
    fn single_runs_within_five_percent_are_the_same() {
        assert_eq!(verdict(around(104.0, 0.0), around(100.0, 0.0)), Verdict::Same);
        assert_eq!(verdict(around(100.0, 0.0), around(106.0, 0.0)), Verdict::Different);
    }

    #[test]
    fn there_is_no_ratio_with_zero() {
        assert_eq!(Ratio::of(&around(1.0, 0.0), &around(0.0, 0.0)), None);
        assert_eq!(Ratio::of(&around(0.0, 0.0), &around(1.0, 0.0)), None);
    }
}
