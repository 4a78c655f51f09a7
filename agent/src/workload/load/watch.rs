//! Keeps the time for one round: when to tick, and when to give up.

use std::time::{Duration, Instant};

use super::Trouble;

const TICK: Duration = Duration::from_millis(500);
/// How long a stopped round may take to drain.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// Longer than a disk needs to spin up, or the system to reset a drive and try again.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);

/// What a crew did since the last tick of a round, or since its start.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::workload) struct Tick {
    pub(in crate::workload) length: Duration,
    pub(in crate::workload) operations: u64,
}

impl Tick {
    pub(in crate::workload) fn plus(self, next: Self) -> Self {
        Self { length: self.length + next.length, operations: self.operations + next.operations }
    }

    pub(in crate::workload) fn operations_per_second(self) -> f64 {
        if self.length.is_zero() { 0.0 } else { self.operations as f64 / self.length.as_secs_f64() }
    }
}

pub(super) struct Watch {
    last_tick: Instant,
    finished: u64,
    silence: Duration,
    stop_seen: Option<Instant>,
}

impl Watch {
    pub(super) fn new(start: Instant) -> Self {
        Self { last_tick: start, finished: 0, silence: Duration::ZERO, stop_seen: None }
    }

    pub(super) fn until_next_tick(&self) -> Duration {
        TICK.saturating_sub(self.last_tick.elapsed())
    }

    pub(super) fn tick(&mut self, finished: u64) -> Tick {
        let now = Instant::now();
        let tick = Tick { length: now - self.last_tick, operations: finished - self.finished };
        (self.last_tick, self.finished) = (now, finished);
        // Counted in ticks, so that time for which the whole process was paused is not held against the drive.
        self.silence = if tick.operations == 0 { self.silence + TICK } else { Duration::ZERO };
        tick
    }

    pub(super) fn check_patience(&mut self, stopped: bool) -> Result<(), Trouble> {
        if stopped && self.stop_seen.get_or_insert(self.last_tick).elapsed() >= STOP_GRACE {
            return Err(Trouble::Stopped);
        }
        if self.silence >= LONGEST_SILENCE {
            return Err(Trouble::Silent(self.silence));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patience_ends_after_two_minutes_in_which_nothing_finished() {
        let mut watch = Watch::new(Instant::now());
        for finished in [0, 1] {
            for _ in 0..239 {
                watch.tick(finished);
                assert!(watch.check_patience(false).is_ok());
            }
        }
        watch.tick(1);
        watch.tick(1);
        assert!(matches!(watch.check_patience(false), Err(Trouble::Silent(LONGEST_SILENCE))));
    }
}
