//! One setup's results of one test, and the figure that sums them up.

use std::sync::Arc;

use benchfleet_proto::ids::ResultId;
use benchfleet_proto::measurement::{Status, Warning, WarningCode};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::stats;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};

use crate::mark::Mark;
use crate::{Column, Measure};

/// The fewest results whose median has a 95% interval that ignores an outlier at each end.
const RESULTS_IN_A_FIGURE: usize = 9;

/// The headline of one `ok` result.
#[derive(Debug, Clone, PartialEq)]
pub struct Point {
    pub result: ResultId,
    pub measure: Arc<Measure>,
    /// When it was measured or, if it is not `dated`, stored.
    pub at: Timestamp,
    pub dated: bool,
    pub value: f64,
    /// Both are `value` when there were no repeats.
    pub low: f64,
    pub high: f64,
    pub cached: bool,
    pub cpu_bound: bool,
    /// The warnings that are findings too.
    pub noted: Option<Arc<Vec<Warning>>>,
}

impl Point {
    /// `None` if the result has no figure to rank, or is excluded from comparisons.
    pub fn of(result: &TestResult) -> Option<Self> {
        let metric = result.headline().filter(|_| result.measurement.status == Status::Ok && !result.excluded)?;
        let at = result.started_at.or(result.finished_at);
        Some(Self {
            result: result.id,
            measure: Measure::new(result.test.clone(), metric.unit, metric.better?)?,
            at: at.unwrap_or(Timestamp::EPOCH),
            dated: at.is_some(),
            value: metric.value,
            low: metric.low.unwrap_or(metric.value),
            high: metric.high.unwrap_or(metric.value),
            cached: result.measurement.warning(WarningCode::Cached).is_some(),
            cpu_bound: result.measurement.warning(WarningCode::CpuBound).is_some(),
            noted: result.measurement.noted().map(Arc::new),
        })
    }

    /// Whether it came from the cache by mishap. A test of the warm cache is ranked with its own kind.
    pub(crate) fn is_unranked(&self) -> bool {
        self.cached && self.measure.test.text("cache") != Some("warm")
    }
}

/// A value that stands for one or more results.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Figure {
    /// The median, in base units.
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// How many results are behind it.
    pub results: usize,
    /// The latest of them.
    pub result: ResultId,
    /// Memory answered, not the drive: it is shown, but not ranked.
    pub cached: bool,
}

impl Figure {
    /// Sums up the latest points. Cached ones count only where there are no others.
    pub(crate) fn of_latest(points: &[Point]) -> Option<Self> {
        let cached = points.iter().rev().all(Point::is_unranked);
        let latest = points.iter().rev().filter(|point| point.is_unranked() == cached).take(RESULTS_IN_A_FIGURE);
        let figures: Vec<Self> = latest.map(Self::of_point).collect();
        Self::median_of(&figures)
    }

    pub(crate) fn of_point(point: &Point) -> Self {
        let repeated = point.low < point.high;
        Self {
            value: point.value,
            low: repeated.then_some(point.low),
            high: repeated.then_some(point.high),
            results: 1,
            result: point.result,
            cached: point.is_unranked(),
        }
    }

    /// The latest comes first. The interval is never narrower than a typical part's own.
    pub(crate) fn median_of(parts: &[Self]) -> Option<Self> {
        let [latest, others @ ..] = parts else { return None };
        if others.is_empty() {
            return Some(*latest);
        }
        let values: Vec<f64> = parts.iter().map(|part| part.value).collect();
        let lows: Vec<f64> = parts.iter().filter_map(|part| part.low).collect();
        let highs: Vec<f64> = parts.iter().filter_map(|part| part.high).collect();
        let between = stats::median_interval(&values)?;
        Some(Self {
            value: stats::median(&values)?,
            low: Some(stats::median(&lows).map_or(between.low, |own| own.min(between.low))),
            high: Some(stats::median(&highs).map_or(between.high, |own| own.max(between.high))),
            results: parts.iter().map(|part| part.results).sum(),
            ..*latest
        })
    }

    pub(crate) fn has_interval(&self) -> bool {
        self.low.is_some()
    }
}

/// Never empty, and oldest first.
#[derive(Debug)]
pub(crate) struct History {
    pub points: Vec<Point>,
    pub figure: Figure,
    /// That of the latest point.
    pub measure: Arc<Measure>,
    /// A copy of the measure's, which spares a search the step there.
    pub column_mark: Mark,
}

impl History {
    pub(crate) fn new(mut points: Vec<Point>) -> Option<Self> {
        points.sort_by_key(|point| (point.at, point.result));
        points.shrink_to_fit();
        let figure = Figure::of_latest(&points)?;
        let measure = points.last()?.measure.clone();
        Some(Self { points, figure, column_mark: measure.column_mark, measure })
    }

    pub(crate) fn column(&self) -> &Column {
        &self.measure.column
    }

    /// Whether a ratio can be taken with it.
    pub(crate) fn is_comparable(&self) -> bool {
        !self.figure.cached && self.figure.value > 0.0
    }
}
