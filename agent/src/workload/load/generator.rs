//! The timed loop: one thread keeping one queue full. It allocates nothing and takes no lock.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use fastrand::Rng;

use super::batch::Batch;
use super::walk::Walk;
use super::{Load, Round, Tally};
use crate::workload::engine::{Buffers, Completion, Direction, Engine, Request};
use crate::workload::{Stop, system};

/// What a thread shares with its crew while it runs. Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Signals {
    /// Operations finished in this round.
    pub(super) finished: AtomicU64,
    pub(super) halt: AtomicBool,
    pub(super) stop: Stop,
}

/// What a slot's request was, and when it started, in nanoseconds into the round.
#[derive(Clone, Copy)]
struct Started {
    direction: Direction,
    at: u64,
}

pub(super) struct Generator {
    load: Load,
    walk: Walk,
    random: Rng,
    engine: Box<dyn Engine>,
    buffers: Buffers,
    started: Vec<Started>,
    free_slots: Vec<usize>,
    done: Vec<Completion>,
}

impl Generator {
    pub(super) fn new(
        load: Load,
        walk: Walk,
        open: impl FnOnce(&Buffers) -> io::Result<Box<dyn Engine>>,
    ) -> io::Result<Self> {
        let depth = load.depth_per_thread as usize;
        let mut random = Rng::new();
        let mut buffers = Buffers::new(depth, load.block.0 as usize)?;
        // Also for reads, so that no page is first touched while the clock runs.
        for slot in 0..depth {
            random.fill(buffers.bytes(slot));
        }
        Ok(Self {
            load,
            walk,
            random,
            engine: open(&buffers)?,
            buffers,
            started: vec![Started { direction: Direction::Read, at: 0 }; depth],
            free_slots: (0..depth).collect(),
            done: Vec::with_capacity(depth),
        })
    }

    /// Runs a round that began at `start`. The tally holds what was done before any error.
    pub(super) fn run(&mut self, round: Round, start: Instant, signals: &Signals) -> (Tally, io::Result<()>) {
        let mut tally = Tally::default();
        let cpu_before = system::thread_cpu_time();
        let mut outcome = self.keep_queue_full(round, start, signals, &mut tally);
        if round.flush && outcome.is_ok() && !signals.stop.is_raised() {
            outcome = self.engine.flush();
        }
        tally.elapsed = start.elapsed();
        tally.cpu = system::thread_cpu_time().saturating_sub(cpu_before);
        (tally, outcome)
    }

    fn keep_queue_full(
        &mut self,
        round: Round,
        start: Instant,
        signals: &Signals,
        tally: &mut Tally,
    ) -> io::Result<()> {
        let deadline = round.length.as_nanos() as u64;
        let mut batch = Batch::new(self.started.len());
        let mut left_to_start = round.most_operations;
        let mut outcome = Ok(());
        while left_to_start > 0 || self.in_flight() > 0 {
            let count = left_to_start.min(self.free_slots.len().min(batch.size()) as u64);
            self.start_requests(count as usize, start);
            left_to_start -= count;

            self.engine.exchange(self.free_slots.is_empty() || left_to_start == 0, &mut self.done)?;
            let now = nanoseconds_since(start);
            outcome = outcome.and(self.settle(now, tally));
            batch.adapt(self.in_flight());

            signals.finished.store(tally.both().operations, Ordering::Relaxed);
            if now >= deadline || outcome.is_err() || signals.stop.is_raised() || signals.halt.load(Ordering::Relaxed) {
                left_to_start = 0;
            }
        }
        outcome
    }

    fn in_flight(&self) -> usize {
        self.started.len() - self.free_slots.len()
    }

    fn start_requests(&mut self, count: usize, start: Instant) {
        let staying_free = self.free_slots.len() - count;
        for &slot in &self.free_slots[staying_free..] {
            let direction = self.walk.next_direction();
            if direction == Direction::Write {
                self.load.renewal.apply(self.buffers.bytes(slot), &mut self.random);
            }
            self.started[slot].direction = direction;
            let offset = self.walk.next_offset(direction);
            self.engine.push(Request { direction, offset, buffer: self.buffers.lend(slot) });
        }
        // Read last, so that making the data is no part of a latency.
        let now = nanoseconds_since(start);
        for slot in self.free_slots.drain(staying_free..) {
            self.started[slot].at = now;
        }
    }

    /// Counts the finished requests and frees their slots, those of failed ones too.
    fn settle(&mut self, now: u64, tally: &mut Tally) -> io::Result<()> {
        let block = self.load.block.0;
        let mut outcome = Ok(());
        for completion in self.done.drain(..) {
            self.buffers.take_back(&completion);
            self.free_slots.push(completion.slot);
            let started = self.started[completion.slot];
            match completion.outcome {
                Ok(moved) if moved as u64 == block => tally.record(started.direction, now.saturating_sub(started.at)),
                Ok(moved) => outcome = Err(io::Error::other(format!("a request moved {moved} of its {block} bytes"))),
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }
}

fn nanoseconds_since(start: Instant) -> u64 {
    start.elapsed().as_nanos() as u64
}
