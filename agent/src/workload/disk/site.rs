//! The target of one job, and the file that its tests share: written in full, so that every read reaches the medium.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use benchfleet_proto::test::disk::{Cache, DiskSpec};
use benchfleet_proto::units::Bytes;

use super::meter::Meter;
use crate::workload::ending::Ending;
use crate::workload::engine::{self, EngineName};
use crate::workload::load::{Crew, Load, Renewal, Round, Trouble};
use crate::workload::scratch::{ScratchFile, space};
use crate::workload::{Stop, system};

/// The file is written in pieces of this size, unless it is smaller.
const PIECE: Bytes = Bytes::mib(1);
const PAGE: Bytes = Bytes::kib(4);
/// Flushing this often keeps a cache from hiding how long the writing takes.
const PIECES_BETWEEN_FLUSHES: u64 = 64;
const LEAST_TIME_ALLOWED: Duration = Duration::from_secs(20);
/// A drive that writes at least this fast always gets a file of the full size.
const EXPECTED_BYTES_PER_SECOND: u64 = 50_000_000;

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

/// Why a file is smaller than was asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shrunk {
    OutOfTime(Duration),
    FileSizeLimit,
}

struct Filled {
    scratch: ScratchFile,
    asked: Bytes,
    size: Bytes,
    shrunk: Option<Shrunk>,
    /// Whether a test has had it in the cache. Not every system can take it out again.
    warmed: bool,
}

impl Filled {
    fn suits(&self, spec: &DiskSpec) -> bool {
        spec.size <= self.asked && spec.block <= self.size && (spec.cache == Cache::Warm || !self.warmed)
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
        let facts = FileFacts {
            size: filled.size.min(spec.size),
            shrunk: filled.shrunk.filter(|_| filled.size < spec.size),
            cache: granted(&handle, spec.cache),
            in_memory: system::is_in_memory(&handle),
        };
        filled.warmed |= spec.cache == Cache::Warm;
        self.filled = Some(filled);
        if spec.cache == Cache::Warm {
            warm(&handle, facts.size, stop, meter).map_err(|trouble| self.explain(trouble, stop))?;
        }
        Ok(TestFile { handle, folder: self.folder.clone(), facts })
    }

    fn fill(&self, spec: &DiskSpec, stop: &Stop, meter: &mut Meter, written: &mut u64) -> Result<Filled, Ending> {
        let scratch = ScratchFile::create(&self.folder, &self.ledger)?;
        let load = one_pass(spec.size, 0);
        let cache = granted(scratch.file(), Cache::Bypass);
        let mut crew = lone_thread(load, scratch.file(), cache, stop).map_err(|trouble| self.explain(trouble, stop))?;
        let (start, allowed) = (Instant::now(), time_allowed(spec.size));
        let (mut pieces, mut shrunk) = (0, None);
        while pieces < load.blocks && shrunk.is_none() {
            // Asked again and again, since others may be filling the drive too.
            space::ensure_room(&self.folder, Bytes((load.blocks - pieces) * load.block.0))?;
            let most_operations = PIECES_BETWEEN_FLUSHES.min(load.blocks - pieces);
            let round = Round { length: allowed.saturating_sub(start.elapsed()), most_operations, flush: true };
            let (tally, outcome) = crew.run(round, &mut |tick| meter.preparing("preparing", &load, tick));
            pieces += tally.writes.operations;
            *written += tally.writes.operations * load.block.0;
            shrunk = match outcome {
                Ok(()) => (start.elapsed() >= allowed).then_some(Shrunk::OutOfTime(allowed)),
                Err(Trouble::Io(error)) if error.kind() == ErrorKind::FileTooLarge => Some(Shrunk::FileSizeLimit),
                Err(trouble) => return Err(self.explain(trouble, stop)),
            };
        }
        let size = Bytes(pieces * load.block.0);
        if size < spec.block {
            let folder = self.folder.display();
            return Err(Ending::failed(format!("the target {folder} took only {size}, not one block; lower block")));
        }
        Ok(Filled { scratch, asked: spec.size, size, shrunk, warmed: false })
    }

    fn explain(&self, trouble: Trouble, stop: &Stop) -> Ending {
        Ending::of_trouble(trouble, &self.folder, stop)
    }
}

/// Reads the file through the cache.
fn warm(file: &Arc<File>, size: Bytes, stop: &Stop, meter: &mut Meter) -> Result<(), Trouble> {
    let load = one_pass(size, 100);
    let length = file.metadata().map_err(Trouble::Io)?.len();
    let round =
        Round { length: time_allowed(size), most_operations: load.blocks.min(length / load.block.0), flush: false };
    let mut crew = lone_thread(load, file, Cache::Warm, stop)?;
    crew.run(round, &mut |tick| meter.preparing("filling the cache", &load, tick)).1
}

fn granted(file: &File, asked: Cache) -> Cache {
    if system::reopen(file, asked).is_ok() { asked } else { Cache::Warm }
}

fn time_allowed(size: Bytes) -> Duration {
    LEAST_TIME_ALLOWED + Duration::from_secs(size.0 / EXPECTED_BYTES_PER_SECOND)
}

/// In order and one piece at a time: a file that grows takes no queue on most systems.
fn one_pass(size: Bytes, reads_in_100: u32) -> Load {
    let block = PIECE.min(Bytes(size.0.next_multiple_of(PAGE.0)));
    Load {
        block,
        blocks: size.0.div_ceil(block.0),
        random: false,
        reads_in_100,
        renewal: Renewal::EveryByte,
        streams: 1,
        threads_per_stream: 1,
        depth_per_thread: 1,
    }
}

fn lone_thread(load: Load, file: &Arc<File>, cache: Cache, stop: &Stop) -> Result<Crew, Trouble> {
    let file = Arc::clone(file);
    Crew::start(load, stop, move |buffers| engine::open(EngineName::Threads, &file, cache, buffers))
}
