//! What results show: comparisons, link ceilings, change points and findings. Nothing here does I/O.
//!
//! Everything starts from [`Evidence`], the headline figures of each setup.
//!
//! This crate exists for benchfleet's programs alone. It is no stable Rust interface: program against the
//! command line or the JSON API.
#![doc(hidden)]

mod ceiling;
mod changes;
pub mod compare;
mod evidence;
mod factor;
pub mod findings;
mod history;
mod mark;
mod measure;
mod ratio;
mod setup;
mod timeline;
mod words;

pub use ceiling::Ceiling;
pub use evidence::{Evidence, Record};
pub use factor::Factor;
pub use history::{Figure, Point};
pub use measure::{Column, Measure};
pub use ratio::{Ratio, Verdict, times};
pub use setup::{Named, Setup, SetupKey};
pub use timeline::Timeline;
