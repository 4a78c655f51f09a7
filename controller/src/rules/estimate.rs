//! How much a job will write. Tests run for a time, so the amount depends on the drive.

use benchfleet_proto::test::TestSpec;
use benchfleet_proto::units::Bytes;

/// A typical SATA SSD: its highest rate, and its highest number of writes in a second.
const TYPICAL_BYTES_PER_SECOND: f64 = 500e6;
const TYPICAL_WRITES_PER_SECOND: f64 = 50e3;

/// The bytes, and whether all of them come from `measured`, which gives what a test wrote the last time.
pub(crate) fn bytes_written(tests: &[TestSpec], measured: impl Fn(&TestSpec) -> Option<u64>) -> (Bytes, bool) {
    let from_history: Option<Vec<u64>> = tests.iter().map(measured).collect();
    if let Some(amounts) = from_history {
        return (Bytes(amounts.into_iter().fold(0, u64::saturating_add)), true);
    }
    let file = tests.iter().map(TestSpec::file_size).max().unwrap_or_default();
    let timed: f64 = tests.iter().map(|test| typical_write_rate(test) * test.length().as_secs_f64()).sum();
    (Bytes(file.0.saturating_add(timed as u64)), false)
}

fn typical_write_rate(test: &TestSpec) -> f64 {
    match test {
        TestSpec::Disk(spec) => {
            let rate = (TYPICAL_WRITES_PER_SECOND * spec.block.0 as f64).min(TYPICAL_BYTES_PER_SECOND);
            rate * f64::from(100 - spec.reads_in_100()) / 100.0
        }
    }
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::test::disk::{DiskSpec, Pattern};

    use super::*;

    #[test]
    fn a_drives_own_history_beats_the_typical_rate() {
        let tests = [Pattern::Read, Pattern::Write].map(|pattern| TestSpec::Disk(DiskSpec::with_defaults(pattern)));
        assert_eq!(bytes_written(&tests, |_| None), (Bytes((1 << 30) + 16 * 500_000_000), false));
        assert_eq!(bytes_written(&tests[..1], |_| None).0, Bytes::gib(1));
        assert_eq!(bytes_written(&tests, |_| Some(7)), (Bytes(14), true));
    }
}
