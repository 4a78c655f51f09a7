//! The storage workloads, through `benchfleet-agent bench`.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod doubts;
mod harm;
mod kinds;
mod measuring;
mod owner;
mod restrictions;
mod rig;
