//! The method of each kind of storage test. `docs/` has a page on each.

mod aging;
mod copy;
mod disk;
mod files;
mod stream;
mod surface;

pub(in crate::workload) use aging::run as aging;
pub(in crate::workload) use copy::run as copy;
pub(in crate::workload) use disk::{run as disk, run_fsync as fsync};
pub(in crate::workload) use files::run as files;
pub(in crate::workload) use stream::run as stream;
pub(in crate::workload) use surface::run as surface;
