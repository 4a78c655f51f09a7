//! How much a job will write. Tests run for a time, so the amount depends on the drive.

use benchfleet_proto::test::NamedSpec;
use benchfleet_proto::units::Bytes;

/// The bytes, and whether all of them come from `measured`, which gives what a test wrote the last time.
pub(crate) fn bytes_written(tests: &[NamedSpec], measured: impl Fn(&NamedSpec) -> Option<u64>) -> (Bytes, bool) {
    let from_history: Option<Vec<u64>> = tests.iter().map(measured).collect();
    if let Some(amounts) = from_history {
        return (Bytes(amounts.into_iter().fold(0, u64::saturating_add)), true);
    }
    let file = tests.iter().map(|test| test.spec.needs().file.0).max().unwrap_or_default();
    (Bytes(tests.iter().map(|test| test.spec.needs().writes.0).fold(file, u64::saturating_add)), false)
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::test::TestSpec;
    use benchfleet_proto::test::disk::{DiskSpec, Pattern};

    use super::*;

    #[test]
    fn a_drives_own_history_beats_the_typical_rate() {
        let tests =
            [Pattern::Read, Pattern::Write].map(|pattern| TestSpec::Disk(DiskSpec::with_defaults(pattern)).into());
        assert_eq!(bytes_written(&tests, |_| None), (Bytes((1 << 30) + 16 * 500_000_000), false));
        assert_eq!(bytes_written(&tests[..1], |_| None).0, Bytes::gib(1));
        assert_eq!(bytes_written(&tests, |_| Some(7)), (Bytes(14), true));
    }
}
