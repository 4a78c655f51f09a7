//! The disk workload, through `benchfleet-agent bench`.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod harm;
mod measuring;
mod restrictions;
mod rig;
