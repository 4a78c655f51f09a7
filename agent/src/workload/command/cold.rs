//! Evicts a folder's files from the file cache. It changes no setting, and leaves all other files cached.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::workload::Stop;
use crate::workload::ending::Ending;

/// Follows no link. What it may not read, the command can't read either.
pub(super) fn evict_folder(folder: &Path, stop: &Stop) -> Result<(), Ending> {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            Ending::if_stopped(stop)?;
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                Ok(kind) if kind.is_file() => drop(evict(&entry.path())),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Only pages that have been written out can be dropped.
#[cfg(target_os = "linux")]
fn evict(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    let _ = file.sync_data();
    Ok(rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed)?)
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
fn evict(path: &Path) -> io::Result<()> {
    use rustix::mm::{MsyncFlags, msync};
    let map = memmap2::MmapOptions::new().map_raw_read_only(&File::open(path)?)?;
    // SAFETY: the range is one whole mapping, to which there is no reference.
    Ok(unsafe { msync(map.as_mut_ptr().cast(), map.len(), MsyncFlags::SYNC | MsyncFlags::INVALIDATE) }?)
}

/// Opening a file unbuffered makes Windows drop what it has cached of it.
#[cfg(windows)]
fn evict(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    let unbuffered = windows_sys::Win32::Storage::FileSystem::FILE_FLAG_NO_BUFFERING;
    File::options().read(true).custom_flags(unbuffered).open(path).map(drop)
}
