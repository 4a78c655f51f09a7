//! Uncached I/O on macOS.

use std::fs::File;
use std::io;
use std::sync::Arc;

use benchfleet_proto::test::disk::Cache;

use super::Access;

/// A handle that uses or bypasses the cache. It is the same handle, so the choice holds for all its users.
///
/// `F_NOCACHE` still serves pages that are cached already, so it must be set before the first write.
pub(in crate::workload) fn reopen(file: &Arc<File>, _: Access, cache: Cache) -> io::Result<Arc<File>> {
    rustix::fs::fcntl_nocache(file, cache == Cache::Bypass)?;
    Ok(Arc::clone(file))
}

/// Takes a flushed file out of the cache, by invalidating a mapping of it.
#[allow(unsafe_code)]
pub(in crate::workload) fn evict(file: &File) -> io::Result<()> {
    if file.metadata()?.len() == 0 {
        return Ok(());
    }
    let mapping = memmap2::MmapOptions::new().map_raw_read_only(file)?;
    // SAFETY: the range is a mapping of ours, which nothing reads.
    Ok(unsafe { rustix::mm::msync(mapping.as_mut_ptr().cast(), mapping.len(), rustix::mm::MsyncFlags::INVALIDATE) }?)
}

/// Not counted on macOS.
pub(in crate::workload) fn extents(_file: &File) -> Option<u64> {
    None
}
