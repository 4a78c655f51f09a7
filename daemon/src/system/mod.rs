//! What differs between Unix and Windows: places, users, and running under a manager.

#[cfg(unix)]
mod account;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{Command, Stdio};

#[cfg(unix)]
pub use account::Account;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub use windows::Account;
#[cfg(windows)]
pub(crate) use windows::*;

/// `None` if the command can't be started, or fails.
pub(crate) fn output_of(words: &[&str]) -> Option<String> {
    let output = Command::new(words.first()?).args(&words[1..]).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

pub(crate) fn succeeds(words: &[&str]) -> bool {
    output_of(words).is_some()
}
