//! One thread of a crew, seen from inside.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use super::{Round, Tally};
use crate::workload::hardware::Hardware;
use crate::workload::{Stop, system};

/// What one thread does.
pub(super) trait Worker {
    /// Works on a round that began at `start`. The tally keeps what was done before any error.
    fn work(&mut self, round: Round, start: Instant, signals: &Signals, tally: &mut Tally) -> io::Result<()>;

    fn flush(&mut self) -> io::Result<()>;
}

/// Makes a worker on its own thread, since an engine can't move to another.
pub(super) type Hire = Box<dyn FnOnce() -> io::Result<Box<dyn Worker>> + Send>;

pub(super) type Report = (Tally, io::Result<()>);

/// What a thread shares with its crew while it runs. Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Signals {
    /// Operations finished in this round.
    pub(super) finished: AtomicU64,
    pub(super) halt: AtomicBool,
    pub(super) stop: Stop,
    pub(super) hardware: Arc<dyn Hardware>,
}

impl Signals {
    pub(super) fn report(&self, finished: u64) {
        self.finished.store(finished, Ordering::Relaxed);
    }

    pub(super) fn must_end(&self) -> bool {
        self.stop.is_raised() || self.halt.load(Ordering::Relaxed)
    }
}

/// A thread's life: it reports that it is ready, and then on each round. Nobody may be listening by then.
pub(super) fn serve(hire: Hire, rounds: &Receiver<(Round, Instant)>, to: &Sender<Report>, signals: &Signals) {
    match hire() {
        Ok(mut worker) => {
            let _ = to.send((Tally::default(), Ok(())));
            for (round, start) in rounds {
                let _ = to.send(run_round(&mut *worker, round, start, signals));
            }
        }
        Err(error) => {
            let _ = to.send((Tally::default(), Err(error)));
        }
    }
}

fn run_round(worker: &mut dyn Worker, round: Round, start: Instant, signals: &Signals) -> Report {
    let mut tally = Tally::default();
    let cpu_before = system::thread_cpu_time();
    let mut outcome = worker.work(round, start, signals, &mut tally);
    if round.flush && outcome.is_ok() && !signals.stop.is_raised() {
        outcome = worker.flush();
    }
    tally.elapsed = signals.hardware.now() - start;
    tally.cpu = system::thread_cpu_time().saturating_sub(cpu_before);
    (tally, outcome)
}
