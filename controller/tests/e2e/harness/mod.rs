//! A fleet for one test: temporary folders, loopback ports, and processes that end with it.

mod agent;
mod database;
mod fake;
mod fleet;
mod process;

use std::time::{Duration, Instant};

pub(crate) use agent::Agent;
pub(crate) use database::{Database, Postgres};
pub(crate) use fake::{FakeAgent, drive, greeted_stranger, inventory_with, report};
pub(crate) use fleet::{Fleet, controller_command};
pub(crate) use process::{Outcome, Process};
use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(50);

/// Makes two tests of each scenario, which is a function that takes a `Database`.
macro_rules! on_both_databases {
    ($($scenario:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $scenario() {
                super::$scenario(crate::harness::Database::Sqlite);
            })+
        }

        mod postgres {
            $(#[test]
            #[ignore = "needs Postgres"]
            fn $scenario() {
                super::$scenario(crate::harness::Database::postgres());
            })+
        }
    };
}
pub(crate) use on_both_databases;

/// Asks until there is an answer.
#[track_caller]
pub(crate) fn await_some<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < DEADLINE, "gave up waiting for {what}");
        std::thread::sleep(POLL);
    }
}

#[track_caller]
pub(crate) fn await_that(what: &str, mut holds: impl FnMut() -> bool) {
    await_some(what, || holds().then_some(()));
}

/// In cargo's folder, since the system's temporary folder is often RAM.
pub(crate) fn temporary_folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// A suite's entry for a disk test that takes 200 ms.
pub(crate) fn brief(pattern: &str) -> String {
    lasting(pattern, "100ms", 2)
}

pub(crate) fn lasting(pattern: &str, duration: &str, repeat: u32) -> String {
    format!(
        "[[test]]\nkind = 'disk'\npattern = '{pattern}'\nblock = '4k'\nqueue_depth = 1\nsize = '4m'\n\
         warmup = '0s'\nduration = '{duration}'\nrepeat = {repeat}\n"
    )
}

#[track_caller]
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[track_caller]
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}

/// The text at a JSON pointer in each item of an array, sorted.
#[track_caller]
pub(crate) fn column<'a>(array: &'a Value, pointer: &str) -> Vec<&'a str> {
    let mut texts: Vec<&str> = items(array).iter().map(|item| text(item.pointer(pointer).unwrap())).collect();
    texts.sort_unstable();
    texts
}

#[track_caller]
pub(crate) fn assert_says(told: &str, expected: &str) {
    assert!(told.contains(expected), "expected {expected:?} in:\n{told}");
}
