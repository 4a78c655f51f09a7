//! The passes over a whole file that come before a test: writing it, and reading it into the cache.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use benchfleet_proto::test::disk::Cache;
use benchfleet_proto::units::Bytes;

use super::meter::Meter;
use crate::workload::ending::Ending;
use crate::workload::engine::{self, EngineName};
use crate::workload::load::{Crew, Load, Renewal, Round, Trouble};
use crate::workload::scratch::space;
use crate::workload::{Stop, system};

/// A pass moves pieces of this size, unless the file is smaller.
const PIECE: Bytes = Bytes::mib(1);
const PAGE: Bytes = Bytes::kib(4);
/// Flushing this often keeps a cache from hiding how long the writing takes.
const PIECES_BETWEEN_FLUSHES: u64 = 64;
const LEAST_TIME_ALLOWED: Duration = Duration::from_secs(20);
/// A drive that writes at least this fast always gets a file of the full size.
const EXPECTED_BYTES_PER_SECOND: u64 = 50_000_000;

/// Why a file is smaller than was asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shrunk {
    OutOfTime(Duration),
    FileSizeLimit,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Filling {
    pub(super) size: Bytes,
    pub(super) shrunk: Option<Shrunk>,
    pub(super) bypass_refused: bool,
}

pub(super) struct Pass<'a> {
    pub(super) file: &'a Arc<File>,
    pub(super) folder: &'a Path,
    pub(super) size: Bytes,
    pub(super) stop: &'a Stop,
}

impl Pass<'_> {
    /// How long a pass may take.
    pub(super) fn time_allowed(&self) -> Duration {
        LEAST_TIME_ALLOWED + Duration::from_secs(self.size.0 / EXPECTED_BYTES_PER_SECOND)
    }

    /// Writes an empty file, past the cache if it can. `filling` is kept up to date, even if that fails.
    pub(super) fn fill(&self, allowed: Duration, meter: &mut Meter, filling: &mut Filling) -> Result<(), Ending> {
        let (load, start) = (self.load(0), Instant::now());
        filling.bypass_refused |= system::reopen(self.file, Cache::Bypass).is_err();
        let mut crew = self.crew(load, if filling.bypass_refused { Cache::Warm } else { Cache::Bypass })?;
        while filling.size < self.size && filling.shrunk.is_none() {
            let pieces_left = load.blocks - filling.size.0 / load.block.0;
            // Asked again and again, since others may be filling the drive too.
            space::ensure_room(self.folder, Bytes(pieces_left * load.block.0))?;
            let most_operations = pieces_left.min(PIECES_BETWEEN_FLUSHES);
            let round = Round { length: allowed.saturating_sub(start.elapsed()), most_operations, flush: true };
            let (tally, outcome) = crew.run(round, &mut |tick| meter.preparing("preparing", &load, tick));
            filling.size.0 += tally.writes.operations * load.block.0;
            match outcome {
                Ok(()) => filling.shrunk = (start.elapsed() >= allowed).then_some(Shrunk::OutOfTime(allowed)),
                Err(trouble) if trouble.is(ErrorKind::FileTooLarge) => filling.shrunk = Some(Shrunk::FileSizeLimit),
                // Some file systems grant direct I/O, and then refuse the first transfer.
                Err(trouble)
                    if trouble.is(ErrorKind::InvalidInput) && filling.size.0 == 0 && !filling.bypass_refused =>
                {
                    filling.bypass_refused = true;
                    crew = self.crew(load, Cache::Warm)?;
                }
                Err(trouble) => return Err(self.explain(trouble)),
            }
        }
        Ok(())
    }

    /// Reads the file through the cache.
    pub(super) fn warm(&self, meter: &mut Meter) -> Result<(), Ending> {
        let load = self.load(100);
        let round = Round { length: self.time_allowed(), most_operations: load.blocks, flush: false };
        let mut crew = self.crew(load, Cache::Warm)?;
        let (_, outcome) = crew.run(round, &mut |tick| meter.preparing("filling the cache", &load, tick));
        outcome.map_err(|trouble| self.explain(trouble))
    }

    /// In order and one piece at a time: a file that grows takes no queue on most systems.
    fn load(&self, reads_in_100: u32) -> Load {
        let block = PIECE.min(Bytes(self.size.0.next_multiple_of(PAGE.0)));
        Load {
            block,
            blocks: self.size.0.div_ceil(block.0),
            random: false,
            reads_in_100,
            renewal: Renewal::EveryByte,
            streams: 1,
            threads_per_stream: 1,
            depth_per_thread: 1,
        }
    }

    fn crew(&self, load: Load, cache: Cache) -> Result<Crew, Ending> {
        let file = Arc::clone(self.file);
        let crew =
            Crew::start(load, self.stop, move |buffers| engine::open(EngineName::Threads, &file, cache, buffers));
        crew.map_err(|trouble| self.explain(trouble))
    }

    fn explain(&self, trouble: Trouble) -> Ending {
        Ending::of_trouble(trouble, self.folder, self.stop)
    }
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::test::disk::{DiskSpec, Pattern};

    use super::*;
    use crate::workload::tests::Hook;

    #[test]
    fn a_file_that_runs_out_of_time_ends_where_the_writing_did() {
        let folder = tempfile::tempdir().unwrap();
        let file = Arc::new(system::create_new(&folder.path().join("file")).unwrap());
        let pass = Pass { file: &file, folder: folder.path(), size: Bytes::mib(8), stop: &Stop::default() };
        let (spec, observer) = (DiskSpec::with_defaults(Pattern::Read), Hook(|_: Option<&_>| ()));
        let mut filling = Filling::default();
        pass.fill(Duration::ZERO, &mut Meter::new(&spec, &observer), &mut filling).unwrap();
        assert_eq!((filling.size, filling.shrunk), (PIECE, Some(Shrunk::OutOfTime(Duration::ZERO))));
        assert_eq!(file.metadata().unwrap().len(), PIECE.0);
    }
}
