//! The crate through its public interface, from results to tables and sentences.

mod comparing;
mod lab;
mod limits;
mod over_time;
mod pairs;
mod properties;
mod storage;
