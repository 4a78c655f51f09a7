//! Turns what the operations return into the view types of the `web` crate.

pub(super) mod campaigns;
pub(super) mod excerpts;
pub(super) mod figures;
pub(super) mod findings;
pub(super) mod fleet;
