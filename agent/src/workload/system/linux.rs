//! Direct I/O and the block layer's counters on Linux. Nothing here needs a kernel newer than 3.10.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchfleet_proto::test::disk::Cache;
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl, fstatfs, major, minor};

use super::Traffic;

const TMPFS: u32 = 0x0102_1994;
const RAMFS: u32 = 0x8584_58f6;
const BTRFS: u32 = 0x9123_683e;
const OVERLAYFS: u32 = 0x794c_7630;
const ZFS: u32 = 0x2fc1_2fc1;
/// The unit of the block layer's counters, whatever the drive's own sectors are.
const SECTOR_BYTES: u64 = 512;

/// A handle that uses or bypasses the page cache. It is the same handle, so the choice holds for all its users.
pub(in crate::workload) fn reopen(file: &Arc<File>, cache: Cache) -> io::Result<Arc<File>> {
    let mut flags = fcntl_getfl(file)?;
    flags.set(OFlags::DIRECT, cache == Cache::Bypass);
    // Access times cost CPU on every read, but only a file's owner may turn them off, and FAT has no owners.
    fcntl_setfl(file, flags | OFlags::NOATIME).or_else(|_| fcntl_setfl(file, flags))?;
    Ok(Arc::clone(file))
}

fn file_system_of(file: &File) -> Option<u32> {
    Some(fstatfs(file).ok()?.f_type as u32)
}

pub(in crate::workload) fn is_in_memory(file: &File) -> bool {
    matches!(file_system_of(file), Some(TMPFS | RAMFS))
}

/// All that the drives under a file have moved so far. `devices` names them, if they are known.
pub(in crate::workload) fn drive_traffic(file: &File, devices: &[String]) -> Option<Traffic> {
    let folders = match devices {
        [] => devices_that_may_hold(file)?,
        named => named.iter().map(|name| Path::new("/sys/block").join(name)).collect(),
    };
    let each: Option<Vec<Traffic>> = folders.iter().map(|folder| device_traffic(folder)).collect();
    each?.into_iter().reduce(Traffic::plus)
}

fn devices_that_may_hold(file: &File) -> Option<Vec<PathBuf>> {
    // These hide their drives, but what no drive of this machine saw was still served from memory.
    if matches!(file_system_of(file)?, BTRFS | OVERLAYFS | ZFS) {
        let devices = fs::read_dir("/sys/block").ok()?.flatten().map(|entry| entry.path());
        return Some(devices.filter(|folder| folder.join("device").exists()).collect());
    }
    let device = file.metadata().ok()?.dev();
    Some(vec![format!("/sys/dev/block/{}:{}", major(device), minor(device)).into()])
}

fn device_traffic(folder: &Path) -> Option<Traffic> {
    let disk = if folder.join("partition").exists() { folder.join("..") } else { folder.to_owned() };
    let is_counting = fs::read_to_string(disk.join("queue/iostats")).ok()?.trim() == "1";
    parse_stat(&fs::read_to_string(folder.join("stat")).ok()?).filter(|_| is_counting)
}

fn parse_stat(stat: &str) -> Option<Traffic> {
    let bytes_in = |field| stat.split_whitespace().nth(field)?.parse::<u64>().ok()?.checked_mul(SECTOR_BYTES);
    Some(Traffic { read: bytes_in(2)?, written: bytes_in(6)? })
}

/// glibc keeps what finished threads have freed, unless it is asked.
#[allow(unsafe_code)]
pub(in crate::workload) fn release_free_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `malloc_trim` has no preconditions and is thread-safe.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_and_seventh_counters_are_sectors_read_and_written() {
        let stat = "   9412  3301  1000  4410  771  902  30  88  0  5120  9300\n";
        assert_eq!(parse_stat(stat), Some(Traffic { read: 512_000, written: 15_360 }));
        assert_eq!(parse_stat("1 2 3"), None);
    }
}
