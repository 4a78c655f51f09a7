//! Uncached I/O on macOS.

use std::fs::File;
use std::io;
use std::sync::Arc;

use benchfleet_proto::test::disk::Cache;

use super::Traffic;

/// A handle that uses or bypasses the cache. It is the same handle, so the choice holds for all its users.
///
/// `F_NOCACHE` still serves pages that are cached already, so it must be set before the first write.
pub(in crate::workload) fn reopen(file: &Arc<File>, cache: Cache) -> io::Result<Arc<File>> {
    rustix::fs::fcntl_nocache(file, cache == Cache::Bypass)?;
    Ok(Arc::clone(file))
}

/// A RAM disk is an ordinary device here, which only the inventory can tell.
pub(in crate::workload) fn is_in_memory(_file: &File) -> bool {
    false
}

/// A drive's counters are not read on macOS.
pub(in crate::workload) fn drive_traffic(_file: &File, _devices: &[String]) -> Option<Traffic> {
    None
}

/// The system's allocator does this unasked.
pub(in crate::workload) fn release_free_memory() {}
