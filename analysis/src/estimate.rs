//! The one estimator: results in, a level and its interval out.

use std::time::Duration;

use benchfleet_proto::ids::ResultId;
use benchfleet_proto::stats;
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::doubt::{self, Severity};
use crate::{Doubt, Doubts};

/// The fewest results whose median has a 95% interval that ignores an outlier at each end.
pub(crate) const RESULTS_IN_A_FIGURE: usize = 9;
/// Results that lie farther apart than this are not taken for one level, and time confounds a comparison of them.
pub(crate) const FAR_APART: Duration = Duration::from_hours(90 * 24);

/// The parts of one figure. A table works out tens of thousands, so they stay off the heap.
pub(crate) type Parts<T> = SmallVec<[T; RESULTS_IN_A_FIGURE]>;

fn sorted(values: impl Iterator<Item = f64>) -> Parts<f64> {
    let mut values: Parts<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// A level with its interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    pub results: usize,
    pub doubts: Doubts,
}

impl Estimate {
    pub(crate) fn single(value: f64, doubts: Doubts) -> Self {
        Self { value, interval: None, results: 1, doubts }
    }

    /// The interval is never narrower than a typical part's own.
    pub(crate) fn median_of(parts: &[Self]) -> Option<Self> {
        if let [only] = parts {
            return Some(*only);
        }
        let values = sorted(parts.iter().map(|part| part.value));
        let (low, high) = stats::median_bounds_of_sorted(&values)?;
        let intervals = || parts.iter().filter_map(|part| part.interval);
        let low = stats::median_of_sorted(&sorted(intervals().map(|own| own.0))).map_or(low, |own| own.min(low));
        let high = stats::median_of_sorted(&sorted(intervals().map(|own| own.1))).map_or(high, |own| own.max(high));
        Some(Self {
            value: stats::median_of_sorted(&values)?,
            interval: Some((low, high)),
            results: parts.iter().map(|part| part.results).sum(),
            doubts: parts.iter().map(|part| part.doubts).collect(),
        })
    }

    pub(crate) fn shifted(self, offset: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low + offset, high + offset));
        Self { value: self.value + offset, interval, ..self }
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
    /// Those of the results behind it. There are some only where there was no cleaner result.
    #[serde(with = "doubt::as_list")]
    #[schema(value_type = Vec<Doubt>)]
    pub doubts: Doubts,
    /// The time of the first result behind it. Null if they have no dates.
    pub from: Option<Timestamp>,
    /// The time of the last.
    pub until: Option<Timestamp>,
}

impl Figure {
    pub(crate) fn new(estimate: Estimate, result: ResultId, span: [Option<Timestamp>; 2]) -> Self {
        let Estimate { value, interval, results, doubts } = estimate;
        let (low, high) = interval.unzip();
        let cached = doubts.severity() == Severity::Cached;
        Self { value, low, high, results, result, cached, doubts, from: span[0], until: span[1] }
    }

    pub(crate) fn estimate(&self) -> Estimate {
        Estimate { value: self.value, interval: self.low.zip(self.high), results: self.results, doubts: self.doubts }
    }

    /// The latest comes first.
    pub(crate) fn median_of(parts: &[Self]) -> Option<Self> {
        let estimate = Estimate::median_of(&parts.iter().map(Self::estimate).collect::<Parts<_>>())?;
        let span = [parts.iter().filter_map(|part| part.from).min(), parts.iter().filter_map(|part| part.until).max()];
        Some(Self::new(estimate, parts.first()?.result, span))
    }

    /// Whether time could explain a difference between the two. So it could if only one has a date.
    pub(crate) fn is_far_from(&self, other: &Self) -> bool {
        match (self.from.zip(self.until), other.from.zip(other.until)) {
            (Some(ours), Some(theirs)) => ours.0.max(theirs.0).since(ours.1.min(theirs.1)) > FAR_APART,
            (ours, theirs) => ours.is_some() != theirs.is_some(),
        }
    }
}
