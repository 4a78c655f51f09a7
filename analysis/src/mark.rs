//! Hashes that stand for values in a grouping. A page groups every setup in the fleet, and text is too slow for that.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mark(u64);

impl Mark {
    pub(crate) fn of(value: impl Hash) -> Self {
        Self(FixedState::default().hash_one(value))
    }

    /// Stands for the pair.
    pub(crate) fn and(self, other: Self) -> Self {
        Self::of((self, other))
    }
}
