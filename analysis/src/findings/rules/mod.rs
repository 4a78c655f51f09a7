//! The rules. Each is one file, and one line in `RULES`.

mod before_and_after;
mod copies;
mod drives;
mod interfaces;
mod knee;
mod limits;
mod machines;
mod moved;
mod noted;
mod over_time;
mod then_and_now;
mod variants;

use super::Finding;
use super::record::Record;
pub(super) use over_time::every_step;

/// What the setups that a rule sees together have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Machine,
    /// The setups with no drive, such as those of network tests, form one scope too.
    Drive,
    /// The machine, the drive and the interface.
    Place,
}

pub(super) struct Rule {
    pub scope: Scope,
    /// Gets at least one record, the most recently tested first. Only within a place does it see outdated figures.
    pub find: for<'a> fn(&[&'a Record<'a>]) -> Vec<Finding>,
}

pub(super) const RULES: &[Rule] = &[
    Rule { scope: Scope::Drive, find: interfaces::find },
    Rule { scope: Scope::Drive, find: machines::find },
    Rule { scope: Scope::Drive, find: moved::find },
    Rule { scope: Scope::Machine, find: drives::find },
    Rule { scope: Scope::Machine, find: copies::find },
    Rule { scope: Scope::Machine, find: limits::find },
    Rule { scope: Scope::Place, find: before_and_after::find },
    Rule { scope: Scope::Place, find: knee::find },
    Rule { scope: Scope::Place, find: noted::find },
    Rule { scope: Scope::Place, find: over_time::find },
    Rule { scope: Scope::Place, find: then_and_now::find },
    Rule { scope: Scope::Place, find: variants::find },
];
