//! The controller: it hands out jobs, keeps every result, and serves the API and the dashboard.

mod alerts;
mod api;
mod app;
mod cli;
mod dashboard;
mod fleet;
mod http;
mod hub;
mod install;
mod limits;
mod model;
mod operations;
mod problem;
mod rules;
mod server;
mod store;

use std::ffi::OsString;
use std::process::ExitCode;

use benchfleet_proto::program;

/// Runs `benchfleet` with these arguments, the first of which is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    program::set_up_tls();
    program::finish(cli::run(arguments))
}

/// Its command line, for the test of the manual. It is no stable interface.
#[doc(hidden)]
pub fn command() -> clap::Command {
    cli::command()
}
