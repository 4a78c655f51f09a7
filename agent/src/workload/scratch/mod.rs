//! The only files that a test writes to: new ones, which are removed however the test ends.

mod ledger;
pub(super) mod space;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

pub(crate) use ledger::sweep_leftovers;

use super::ending::Ending;
use super::system;
use ledger::Entry;

/// A file that this process created. It is never opened by name again, so no link can redirect a write.
pub(super) struct ScratchFile {
    // Closed before the entry removes it, or NFS and FUSE would keep it under a hidden name.
    file: Arc<File>,
    _entry: Entry,
}

impl ScratchFile {
    pub(super) fn create(folder: &Path, ledger: &Path) -> Result<Self, Ending> {
        let in_target = |error| Ending::in_target(folder, &error);
        let absolute = std::path::absolute(folder).map_err(in_target)?;
        let mut entry = Entry::write(ledger, &absolute).map_err(|error| {
            let ledger = ledger.display();
            Ending::failed(format!(
                "can't note the test file in {ledger} ({error}); make sure that it is writable and has room"
            ))
        })?;
        let file = entry.create(system::create_new).map_err(in_target)?;
        Ok(Self { file: Arc::new(file), _entry: entry })
    }

    pub(super) fn file(&self) -> &Arc<File> {
        &self.file
    }
}
