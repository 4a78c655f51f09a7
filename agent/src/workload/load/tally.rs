//! What was done in one round.

use std::time::Duration;

use super::Histogram;
use crate::workload::engine::Direction;

/// The finished operations of one direction, or of both.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::workload) struct Flow {
    pub(in crate::workload) operations: u64,
    /// The sum of their latencies.
    pub(in crate::workload) nanoseconds: u128,
}

impl Flow {
    fn plus(self, other: Self) -> Self {
        Self { operations: self.operations + other.operations, nanoseconds: self.nanoseconds + other.nanoseconds }
    }
}

#[derive(Debug, Clone, Default)]
pub(in crate::workload) struct Tally {
    pub(in crate::workload) reads: Flow,
    pub(in crate::workload) writes: Flow,
    pub(in crate::workload) latencies: Histogram,
    /// From the start that all threads share to the end of the last one.
    pub(in crate::workload) elapsed: Duration,
    pub(in crate::workload) cpu: Duration,
}

impl Tally {
    pub(in crate::workload) fn record(&mut self, direction: Direction, nanoseconds: u64) {
        let flow = if direction == Direction::Read { &mut self.reads } else { &mut self.writes };
        flow.operations += 1;
        flow.nanoseconds += u128::from(nanoseconds);
        self.latencies.record(nanoseconds);
    }

    /// Adds what another thread did in the same round.
    pub(super) fn add_thread(&mut self, other: &Self) {
        self.reads = self.reads.plus(other.reads);
        self.writes = self.writes.plus(other.writes);
        self.latencies.add(&other.latencies);
        self.elapsed = self.elapsed.max(other.elapsed);
        self.cpu += other.cpu;
    }

    pub(in crate::workload) fn both(&self) -> Flow {
        self.reads.plus(self.writes)
    }
}
