//! What pages are made of.

mod badge;
mod chain;
mod comparison;
mod controls;
mod curves;
mod drives;
mod facts;
mod findings;
mod history;
mod jobs;
mod machines;
mod matrix;
mod plan;
mod results;
mod text;

pub use badge::{Badge, Tone};
pub use chain::Chain;
pub use comparison::{Cell, Column, Comparison, Row, interval_in_words};
pub use controls::{Choice, Pager, Switch};
pub(crate) use curves::{series_charts, sweep_charts};
pub use drives::{DriveRow, DriveTable, SameDrive, kind_name};
pub(crate) use facts::Facts;
pub use findings::{Effect, Finding, Findings};
pub(crate) use history::history_charts;
pub use history::{Course, History};
pub use jobs::{JobRow, JobTable, Progress};
pub use machines::{MachineRow, MachineTable, Presence};
pub use matrix::Matrix;
pub use plan::Plan;
pub use results::ResultTable;
pub(crate) use results::{badges_of, place_of};
pub use text::{Link, capitalised, counted};
pub(crate) use text::{Prose, Time, clipped, grouped, in_words};
