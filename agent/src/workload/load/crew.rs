//! The threads of one load. The caller only watches them, so a drive that hangs can't hold it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::generator::{Generator, Signals};
use super::walk::Walk;
use super::watch::Watch;
use super::{Load, Round, Tally, Tick};
use crate::workload::Stop;
use crate::workload::engine::{Buffers, Engine};

const STACK_BYTES: usize = 256 * 1024;

/// Why a crew could not go on.
#[derive(Debug)]
pub(in crate::workload) enum Trouble {
    Stopped,
    /// Nothing finished for this long.
    Silent(Duration),
    Io(io::Error),
}

impl Trouble {
    pub(in crate::workload) fn is(&self, kind: io::ErrorKind) -> bool {
        matches!(self, Self::Io(error) if error.kind() == kind)
    }
}

type Report = (Tally, io::Result<()>);

struct Member {
    orders: Sender<(Round, Instant)>,
    signals: Arc<Signals>,
    thread: JoinHandle<()>,
}

pub(in crate::workload) struct Crew {
    members: Vec<Member>,
    reports: Receiver<Report>,
    /// How many threads have yet to report.
    awaited: usize,
    stop: Stop,
}

impl Crew {
    /// Returns when every thread has its buffers, and the engine that `open` gave it.
    pub(in crate::workload) fn start<Open>(load: Load, stop: &Stop, open: Open) -> Result<Self, Trouble>
    where
        Open: Fn(&Buffers) -> io::Result<Box<dyn Engine>> + Clone + Send + 'static,
    {
        let (reporter, reports) = mpsc::channel();
        let mut crew = Self { members: Vec::new(), reports, awaited: 0, stop: stop.clone() };
        for walk in Walk::all(load) {
            let (orders, rounds) = mpsc::channel();
            let signals = Arc::new(Signals { stop: stop.clone(), ..Signals::default() });
            let (open, reporter, own_signals) = (open.clone(), reporter.clone(), Arc::clone(&signals));
            let work = move || serve(Generator::new(load, walk, open), &rounds, &reporter, &own_signals);
            let thread = thread::Builder::new().name("load".into()).stack_size(STACK_BYTES).spawn(work);
            crew.members.push(Member { orders, signals, thread: thread.map_err(Trouble::Io)? });
        }
        crew.gather(Instant::now(), &mut Tally::default(), &mut |_| ())?;
        Ok(crew)
    }

    /// Runs one round on all threads, with a tick twice a second and at its end. The tally holds what was done before
    /// any trouble, after which the crew is of no more use.
    pub(in crate::workload) fn run(
        &mut self,
        round: Round,
        on_tick: &mut dyn FnMut(Tick),
    ) -> (Tally, Result<(), Trouble>) {
        let mut tally = Tally::default();
        if self.stop.is_raised() {
            return (tally, Err(Trouble::Stopped));
        }
        let start = Instant::now();
        for member in &self.members {
            member.signals.finished.store(0, Ordering::Relaxed);
            // A thread that is gone shows as silence.
            let _ = member.orders.send((round, start));
        }
        let outcome = self.gather(start, &mut tally, on_tick);
        (tally, outcome)
    }

    /// Waits for one report from each thread.
    fn gather(&mut self, start: Instant, tally: &mut Tally, on_tick: &mut dyn FnMut(Tick)) -> Result<(), Trouble> {
        self.awaited = self.members.len();
        let mut watch = Watch::new(start);
        let mut outcome = Ok(());
        while self.awaited > 0 {
            match self.reports.recv_timeout(watch.until_next_tick()) {
                Ok((part, part_outcome)) => {
                    self.awaited -= 1;
                    tally.add_thread(&part);
                    outcome = outcome.and(part_outcome.inspect_err(|_| self.halt()));
                }
                Err(RecvTimeoutError::Timeout) => {
                    on_tick(watch.tick(self.finished()));
                    watch.check_patience(self.stop.is_raised())?;
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Trouble::Io(io::Error::other("a thread crashed"))),
            }
        }
        on_tick(watch.tick(self.finished()));
        outcome.map_err(Trouble::Io)?;
        if self.stop.is_raised() { Err(Trouble::Stopped) } else { Ok(()) }
    }

    fn finished(&self) -> u64 {
        self.members.iter().map(|member| member.signals.finished.load(Ordering::Relaxed)).sum()
    }

    fn halt(&self) {
        for member in &self.members {
            member.signals.halt.store(true, Ordering::Relaxed);
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.halt();
        // Dropping its orders ends a thread. One that hangs in the system is left to end by itself.
        let threads: Vec<_> = self.members.drain(..).map(|member| member.thread).collect();
        if self.awaited == 0 {
            for thread in threads {
                let _ = thread.join();
            }
        }
    }
}

/// A thread's life: it reports that it is ready, and then on each round. Nobody may be listening by then.
fn serve(
    generator: io::Result<Generator>,
    rounds: &Receiver<(Round, Instant)>,
    to: &Sender<Report>,
    signals: &Signals,
) {
    match generator {
        Ok(mut generator) => {
            let _ = to.send((Tally::default(), Ok(())));
            for (round, start) in rounds {
                let _ = to.send(generator.run(round, start, signals));
            }
        }
        Err(error) => {
            let _ = to.send((Tally::default(), Err(error)));
        }
    }
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::measurement::Status;
    use benchfleet_proto::units::Bytes;

    use super::*;
    use crate::workload::engine::{Completion, Request};
    use crate::workload::load::Renewal;

    const LOAD: Load = Load {
        block: Bytes(512),
        blocks: 1,
        random: false,
        reads_in_100: 100,
        renewal: Renewal::EveryByte,
        streams: 1,
        threads_per_stream: 1,
        depth_per_thread: 4,
    };

    /// A drive that never answers, and a user who gives up on it.
    struct Hung(Stop);

    impl Engine for Hung {
        fn push(&mut self, _: Request) {}

        fn exchange(&mut self, _: bool, _: &mut Vec<Completion>) -> io::Result<()> {
            self.0.raise(Status::Cancelled, "enough");
            loop {
                thread::park();
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_drive_that_hangs_does_not_hold_a_stopped_round() {
        let stop = Stop::default();
        let user = stop.clone();
        let mut crew = Crew::start(LOAD, &stop, move |_| Ok(Box::new(Hung(user.clone())))).unwrap();
        let (_, outcome) = crew.run(Round::lasting(Duration::from_secs(3600)), &mut |_| ());
        assert!(matches!(outcome, Err(Trouble::Stopped)));
    }
}
