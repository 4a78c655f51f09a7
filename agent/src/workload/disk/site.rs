//! The target of one job, and the file that its tests share: written in full, so that every read reaches the medium.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use benchfleet_proto::test::disk::{Cache, DiskSpec};
use benchfleet_proto::units::Bytes;

use super::meter::Meter;
use super::passes::{Filling, Pass, Shrunk};
use crate::workload::ending::Ending;
use crate::workload::scratch::ScratchFile;
use crate::workload::{Stop, system};

/// A file that is ready for one test.
pub(super) struct TestFile {
    pub(super) handle: Arc<File>,
    pub(super) folder: PathBuf,
    pub(super) facts: FileFacts,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FileFacts {
    /// Of the part that the test uses.
    pub(super) size: Bytes,
    pub(super) shrunk: Option<Shrunk>,
    /// What the test really gets: a file system may refuse to bypass its cache.
    pub(super) cache: Cache,
    pub(super) in_memory: bool,
}

struct Filled {
    scratch: ScratchFile,
    asked: Bytes,
    filling: Filling,
    /// Whether a test has had it in the cache. Not every system can take it out again.
    warmed: bool,
}

impl Filled {
    fn suits(&self, spec: &DiskSpec) -> bool {
        spec.size <= self.asked && spec.block <= self.filling.size && (spec.cache == Cache::Warm || !self.warmed)
    }
}

pub(in crate::workload) struct Site {
    folder: PathBuf,
    ledger: PathBuf,
    filled: Option<Filled>,
}

impl Site {
    pub(in crate::workload) fn new(folder: &Path, ledger: &Path) -> Self {
        Self { folder: folder.to_owned(), ledger: ledger.to_owned(), filled: None }
    }

    pub(super) fn discard_file(&mut self) {
        self.filled = None;
    }

    /// Reuses the last test's file if it can. What it writes is added to `written`, even if it fails.
    pub(super) fn prepare(
        &mut self,
        spec: &DiskSpec,
        stop: &Stop,
        meter: &mut Meter,
        written: &mut u64,
    ) -> Result<TestFile, Ending> {
        let mut filled = match self.filled.take().filter(|filled| filled.suits(spec)) {
            Some(filled) => filled,
            None => self.fill(spec, stop, meter, written)?,
        };
        let handle = Arc::clone(filled.scratch.file());
        let Filling { size, shrunk, bypass_refused } = filled.filling;
        let facts = FileFacts {
            size: size.min(spec.size),
            shrunk: shrunk.filter(|_| size < spec.size),
            cache: if bypass_refused { Cache::Warm } else { spec.cache },
            in_memory: system::is_in_memory(&handle),
        };
        if spec.cache == Cache::Warm {
            Pass { file: &handle, folder: &self.folder, size: facts.size, stop }.warm(meter)?;
            filled.warmed = true;
        }
        self.filled = Some(filled);
        Ok(TestFile { handle, folder: self.folder.clone(), facts })
    }

    fn fill(&self, spec: &DiskSpec, stop: &Stop, meter: &mut Meter, written: &mut u64) -> Result<Filled, Ending> {
        let scratch = ScratchFile::create(&self.folder, &self.ledger)?;
        let pass = Pass { file: scratch.file(), folder: &self.folder, size: spec.size, stop };
        let mut filling = Filling::default();
        let outcome = pass.fill(pass.time_allowed(), meter, &mut filling);
        *written += filling.size.0;
        outcome?;
        if filling.size < spec.block {
            return Err(Ending::failed(format!(
                "the target {} took only {} of the test file, which is less than one block; lower block and size",
                self.folder.display(),
                filling.size
            )));
        }
        Ok(Filled { scratch, asked: spec.size, filling, warmed: false })
    }
}
