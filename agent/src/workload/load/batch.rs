//! How many requests to start with one call.
//!
//! A drive sees nothing of a batch until all of it is prepared, so large batches starve it. But where requests finish
//! as fast as they start, the calls are the cost, and batches should be as large as the queue.

/// Small enough to keep a drive fed, and large enough to share out the cost of waking it.
const WHILE_THE_DRIVE_IS_BUSY: usize = 4;

pub(super) struct Batch {
    size: usize,
    depth: usize,
}

impl Batch {
    pub(super) fn new(depth: usize) -> Self {
        Self { size: WHILE_THE_DRIVE_IS_BUSY, depth }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Learns from how many requests were still running after a call.
    pub(super) fn adapt(&mut self, in_flight: usize) {
        self.size = if in_flight == 0 { self.depth.min(self.size * 2) } else { WHILE_THE_DRIVE_IS_BUSY };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_to_the_depth_while_nothing_is_left_running_and_shrink_at_once() {
        let mut batch = Batch::new(32);
        for _ in 0..10 {
            batch.adapt(0);
        }
        assert_eq!(batch.size(), 32);
        batch.adapt(20);
        assert_eq!(batch.size(), WHILE_THE_DRIVE_IS_BUSY);
    }
}
