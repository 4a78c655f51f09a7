//! A worker for operations that are no reads or writes of one file, such as creating many.

use std::io;
use std::time::Instant;

use super::worker::{Signals, Worker};
use super::{Round, Tally};
use crate::workload::engine::Direction;

pub(in crate::workload) trait Chore: Send {
    /// Does the next operation.
    fn step(&mut self) -> io::Result<()>;

    /// Blocks until all steps so far are on the medium.
    fn flush(&mut self) -> io::Result<()>;
}

/// Does a chore's steps one at a time, and counts each as a request in `direction`.
pub(super) struct Stepper {
    pub(super) chore: Box<dyn Chore>,
    pub(super) direction: Direction,
}

impl Worker for Stepper {
    fn work(&mut self, round: Round, start: Instant, signals: &Signals, tally: &mut Tally) -> io::Result<()> {
        let mut before = signals.hardware.now();
        for done in 1..=round.most_operations {
            self.chore.step()?;
            let now = signals.hardware.now();
            tally.record(self.direction, (now - before).as_nanos() as u64);
            signals.report(done);
            before = now;
            if now - start >= round.length || signals.must_end() {
                break;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.chore.flush()
    }
}
