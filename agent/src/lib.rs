//! The agent: it measures this machine, for a controller or on its own.

#[allow(dead_code)]
mod workload;

#[allow(dead_code)]
mod inventory;
