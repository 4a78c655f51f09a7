//! Commands, hosts and batteries, through `benchfleet-agent bench`.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod battery;
mod command;
mod hosts;
mod rig;
mod servers;
