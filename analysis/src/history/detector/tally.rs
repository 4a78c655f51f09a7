//! What is remembered of all the values of a level, however many: their range, and how much each follows the last.

use std::f64::consts::FRAC_PI_2;

use serde::{Deserialize, Serialize};

/// An autocorrelation under this many standard errors is taken for none.
const STANDARD_ERRORS: f64 = 2.0;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    count: u32,
    range: [f32; 2],
    /// How many lay above the level's centre, and how many on the other side of it than the one before.
    above: u32,
    crossings: u32,
    is_last_above: bool,
}

impl Tally {
    pub(super) fn with(self, log: f64, centre: f64) -> Self {
        let (value, is_above) = (log as f32, log > centre);
        let [least, most] = if self.count == 0 { [value; 2] } else { self.range };
        Self {
            count: self.count.saturating_add(1),
            range: [least.min(value), most.max(value)],
            above: self.above.saturating_add(is_above.into()),
            crossings: self.crossings.saturating_add((self.count > 0 && is_above != self.is_last_above).into()),
            is_last_above: is_above,
        }
    }

    pub(super) fn count(self) -> usize {
        self.count as usize
    }

    pub(super) fn width(self) -> f64 {
        f64::from(self.range[1] - self.range[0])
    }

    pub(super) fn covers(self, log: f64) -> bool {
        (self.range[0]..=self.range[1]).contains(&(log as f32))
    }

    /// The share of the values that count as independent: (1 − ρ) ÷ (1 + ρ), with the autocorrelation ρ judged from
    /// how seldom they cross the centre.
    pub(super) fn independence(self) -> f64 {
        let (count, share) = (f64::from(self.count), f64::from(self.above) / f64::from(self.count));
        let by_chance = 2.0 * share * (1.0 - share) * (count - 1.0);
        let of_signs = 1.0 - f64::from(self.crossings) / by_chance;
        let correlation = if of_signs > STANDARD_ERRORS / count.sqrt() { (of_signs * FRAC_PI_2).sin() } else { 0.0 };
        (1.0 - correlation) / (1.0 + correlation)
    }
}
