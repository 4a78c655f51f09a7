//! Counts latencies in a fixed amount of memory, each to within 0.8%.

/// Each doubling of the latency is split into 2⁶ buckets.
const PRECISION_BITS: u32 = 6;
/// 2⁴⁰ ns is 18 minutes.
const RANGE_BITS: u32 = 40;
const BUCKETS: usize = ((RANGE_BITS - PRECISION_BITS + 1) << PRECISION_BITS) as usize;

#[derive(Debug, Clone)]
pub(in crate::workload) struct Histogram {
    counts: Vec<u64>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { counts: vec![0; BUCKETS] }
    }
}

impl Histogram {
    pub(super) fn record(&mut self, nanoseconds: u64) {
        self.counts[bucket_of(nanoseconds)] += 1;
    }

    pub(in crate::workload) fn add(&mut self, other: &Self) {
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
    }

    /// The latency, in seconds, that `percent` of the operations did not exceed.
    pub(in crate::workload) fn percentile(&self, percent: f64) -> Option<f64> {
        let total: u64 = self.counts.iter().sum();
        let rank = ((total as f64 * percent / 100.0).ceil() as u64).max(1);
        let mut seen = 0;
        for (bucket, count) in self.counts.iter().enumerate() {
            seen += count;
            if seen >= rank {
                return Some(middle_of(bucket) as f64 / 1e9);
            }
        }
        None
    }
}

fn bucket_of(nanoseconds: u64) -> usize {
    let capped = nanoseconds.min((1 << RANGE_BITS) - 1);
    let dropped_bits = (capped | 1 << PRECISION_BITS).ilog2() - PRECISION_BITS;
    ((dropped_bits as usize) << PRECISION_BITS) + (capped >> dropped_bits) as usize
}

fn middle_of(bucket: usize) -> u64 {
    let dropped_bits = (bucket >> PRECISION_BITS).saturating_sub(1);
    let kept = (bucket - (dropped_bits << PRECISION_BITS)) as u64;
    (kept << dropped_bits) + (1 << dropped_bits) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_latency_comes_back_within_the_stated_error() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let latency = random.u64(..1 << RANGE_BITS) >> random.u32(..RANGE_BITS);
            assert!(middle_of(bucket_of(latency)).abs_diff(latency) <= latency / 128, "{latency}");
        }
        assert_eq!(bucket_of(u64::MAX), BUCKETS - 1);
    }

    #[test]
    fn one_slow_operation_in_a_thousand_shows_only_above_the_99_9th_percentile() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.percentile(50.0), None);
        for _ in 0..999 {
            histogram.record(10);
        }
        histogram.record(100);
        assert_eq!(histogram.percentile(99.9), Some(10e-9));
        assert_eq!(histogram.percentile(99.99), Some(100e-9));
    }
}
