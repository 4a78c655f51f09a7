//! The rate against time: a point a second, or fewer once there would be too many.

use std::time::Duration;

use benchfleet_proto::limits;
use benchfleet_proto::measurement::Series;
use benchfleet_proto::units::Unit;

use super::metrics::Rate;
use crate::workload::load::Tick;

/// Ticks come a little early or late, and a point should not wait for one more because of that.
const SLACK: Duration = Duration::from_millis(100);

pub(super) struct Timeline {
    step: Duration,
    closed: Vec<Tick>,
    open: Tick,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { step: Duration::from_secs(1), closed: Vec::new(), open: Tick::default() }
    }
}

impl Timeline {
    pub(super) fn add(&mut self, tick: Tick) {
        self.open = self.open.plus(tick);
        if self.open.length + SLACK >= self.step {
            self.closed.push(std::mem::take(&mut self.open));
        }
        if self.closed.len() == limits::SERIES_POINTS {
            self.closed = self.closed.as_chunks().0.iter().map(|[first, second]| first.plus(*second)).collect();
            self.step *= 2;
        }
    }

    /// Each point is at the end of the time that it covers. `None` if no time has passed.
    pub(super) fn series(&self, rate: Rate) -> Option<Series> {
        // A sliver at the end would show only the queue draining.
        let last = (self.open.length >= SLACK || self.closed.is_empty()).then_some(&self.open);
        let mut elapsed = Duration::ZERO;
        let mut points = Vec::new();
        for tick in self.closed.iter().chain(last) {
            elapsed += tick.length;
            points.push([elapsed.as_millis() as f64 / 1e3, tick.operations_per_second() * rate.per_operation]);
        }
        let series = Series { name: rate.name.to_owned(), x_unit: Unit::Seconds, y_unit: rate.unit, points };
        (!elapsed.is_zero()).then_some(series)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points_of(operations_per_tick: impl IntoIterator<Item = u64>) -> Vec<[f64; 2]> {
        let mut timeline = Timeline::default();
        for operations in operations_per_tick {
            timeline.add(Tick { length: Duration::from_millis(500), operations });
        }
        timeline.series(Rate::OPERATIONS).unwrap().points
    }

    #[test]
    fn there_is_a_point_for_each_second_and_one_for_the_rest() {
        assert_eq!(points_of([10, 30, 0, 0, 5]), [[1.0, 40.0], [2.0, 0.0], [2.5, 10.0]]);
    }

    #[test]
    fn a_day_long_run_is_thinned_and_keeps_its_shape() {
        let points = points_of((0..2 * 86_400).map(|tick| if tick < 86_400 { 50 } else { 5 }));
        assert!((limits::SERIES_POINTS / 2..=limits::SERIES_POINTS).contains(&points.len()));
        assert_eq!(points[0][1], 100.0);
        assert_eq!(points.last(), Some(&[86_400.0, 10.0]));
    }
}
