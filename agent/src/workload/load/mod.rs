//! Puts a load on a file and counts what comes of it. It knows nothing of tests, metrics or warnings.
//!
//! A `Crew` of threads runs a `Load` in `Round`s. Each thread is a `Generator` with an engine of its own, and each
//! round yields a `Tally`.

mod batch;
mod crew;
mod generator;
mod histogram;
mod payload;
mod tally;
mod walk;
mod watch;

use std::time::Duration;

use benchfleet_proto::units::Bytes;

pub(super) use crew::{Crew, Trouble};
pub(super) use histogram::Histogram;
pub(super) use payload::Renewal;
pub(super) use tally::{Flow, Tally};
pub(super) use watch::Tick;

/// Which requests to make, and how many at once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Load {
    pub(super) block: Bytes,
    /// How many blocks the requests range over, from the start of the file. At least one.
    pub(super) blocks: u64,
    pub(super) random: bool,
    pub(super) reads_in_100: u32,
    pub(super) renewal: Renewal,
    /// Each stream has its own place in the file.
    pub(super) streams: u32,
    /// More than one where an engine can't queue, so that threads must stand in for the queue.
    pub(super) threads_per_stream: u32,
    pub(super) depth_per_thread: u32,
}

/// One stretch of work. It starts with an empty queue, and ends when the queue has drained.
#[derive(Debug, Clone, Copy)]
pub(super) struct Round {
    /// No request starts after this long.
    pub(super) length: Duration,
    /// For each thread.
    pub(super) most_operations: u64,
    /// Whether it ends with a flush to the medium, whose time counts.
    pub(super) flush: bool,
}

impl Round {
    pub(super) fn lasting(length: Duration) -> Self {
        Self { length, most_operations: u64::MAX, flush: false }
    }
}
