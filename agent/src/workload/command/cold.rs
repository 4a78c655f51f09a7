//! Evicts a folder's files from the file cache. It changes no setting, and leaves all other files cached.

use std::fs;
use std::io;
use std::path::Path;

use crate::workload::ending::Ending;
use crate::workload::{Stop, system};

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
fn evict(path: &Path) -> io::Result<()> {
    let file = system::open_existing(path)?;
    let _ = file.sync_data();
    system::evict(&file)
}
