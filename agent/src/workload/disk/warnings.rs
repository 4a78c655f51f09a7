//! Reasons to doubt a disk result. Each check is a pure function of the record, and gives its evidence.

use benchfleet_proto::facts::{Conditions, DriveKind};
use benchfleet_proto::measurement::{Warning, WarningCode};
use benchfleet_proto::test::disk::Cache;
use benchfleet_proto::units::{Bytes, show_duration};

use super::passes::Shrunk;
use super::record::{CheckedTraffic, Record};

/// A drive that moved less than this share of the bytes did not set the pace.
const LEAST_SHARE_AT_DRIVE: f64 = 0.75;

pub(super) fn all(record: &Record, conditions: &Conditions) -> Vec<Warning> {
    let cached = in_memory(record, conditions).or_else(|| bypass_failed(record));
    [cached, file_shrunk(record)].into_iter().flatten().collect()
}

fn warning(code: WarningCode, message: impl Into<String>, remedy: &str) -> Warning {
    Warning { code, message: message.into(), remedy: Some(remedy.to_owned()) }
}

fn in_memory(record: &Record, conditions: &Conditions) -> Option<Warning> {
    let is_ram_disk = conditions.drive.as_ref().is_some_and(|drive| drive.kind == Some(DriveKind::Ram));
    (record.file?.in_memory || is_ram_disk).then(|| {
        let message = "The target is in RAM, so this measures memory and no drive.";
        warning(WarningCode::Cached, message, "Name a folder on a real drive.")
    })
}

fn bypass_failed(record: &Record) -> Option<Warning> {
    if record.spec.cache == Cache::Warm {
        return None;
    }
    let message = match record.file?.cache {
        Cache::Warm => "The file system refused direct I/O, so the test ran through its cache.".to_owned(),
        Cache::Bypass => shortfall(record.traffic?)?,
    };
    let remedy = "Use a file system that honours direct I/O, or a size of at least twice this machine's memory.";
    Some(warning(WarningCode::Cached, message, remedy))
}

fn shortfall(CheckedTraffic { asked, at_drive }: CheckedTraffic) -> Option<String> {
    let directions = [("read", asked.read, at_drive.read), ("wrote", asked.written, at_drive.written)];
    let (verb, asked, seen) =
        directions.into_iter().find(|(_, asked, seen)| (*seen as f64) < *asked as f64 * LEAST_SHARE_AT_DRIVE)?;
    Some(format!("The test {verb} {}, but the drive {verb} only {}: a cache did the rest.", Bytes(asked), Bytes(seen)))
}

fn file_shrunk(record: &Record) -> Option<Warning> {
    let file = record.file?;
    let cause = match file.shrunk? {
        Shrunk::OutOfTime(allowed) => format!("the drive wrote no more in {}", show_duration(allowed)),
        Shrunk::FileSizeLimit => "a file can be no larger there".to_owned(),
    };
    let message = format!("The test file has {} instead of {}, because {cause}.", file.size, record.spec.size);
    Some(warning(WarningCode::FileShrunk, message, "Set a size that every drive in the comparison reaches."))
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::test::disk::{DiskSpec, Pattern};

    use super::*;
    use crate::workload::disk::site::FileFacts;
    use crate::workload::system::Traffic;

    const FILE: FileFacts = FileFacts { size: Bytes::gib(1), shrunk: None, cache: Cache::Bypass, in_memory: false };

    fn messages(asked_cache: Cache, file: FileFacts, mebibytes_at_drive: [u64; 2]) -> Vec<String> {
        let spec = DiskSpec { cache: asked_cache, ..DiskSpec::with_defaults(Pattern::RandRw) };
        let traffic = |[read, written]: [u64; 2]| Traffic { read: read << 20, written: written << 20 };
        let mut record = Record::new(&spec);
        record.file = Some(file);
        record.traffic = Some(CheckedTraffic { asked: traffic([100, 100]), at_drive: traffic(mebibytes_at_drive) });
        all(&record, &Conditions::default()).into_iter().map(|warning| warning.message).collect()
    }

    #[test]
    fn a_drive_that_saw_the_bytes_raises_no_doubt() {
        assert!(messages(Cache::Bypass, FILE, [100, 130]).is_empty());
    }

    #[test]
    fn busy_writes_do_not_hide_cached_reads() {
        let expected = "The test read 100 MiB, but the drive read only 2 MiB: a cache did the rest.";
        assert_eq!(messages(Cache::Bypass, FILE, [2, 900]), [expected]);
    }

    #[test]
    fn a_cache_is_doubted_only_when_it_was_not_asked_for() {
        let through_cache = FileFacts { cache: Cache::Warm, ..FILE };
        assert!(messages(Cache::Bypass, through_cache, [100, 100])[0].contains("refused direct I/O"));
        assert!(messages(Cache::Warm, through_cache, [0, 0]).is_empty());
    }
}
