//! Why a test ended early, in words that name the cause and the fix.

use std::io::{self, ErrorKind};
use std::path::Path;

use benchfleet_proto::measurement::{Measurement, Status};
use benchfleet_proto::units::show_duration;

use super::Stop;
use super::allowance::OverCap;
use super::load::Trouble;
use super::sheet::Sheet;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ending {
    pub(super) status: Status,
    pub(super) reason: String,
}

impl From<Ending> for Measurement {
    fn from(ending: Ending) -> Self {
        let mut measurement = Self::default();
        measurement.end(Some(ending));
        measurement
    }
}

impl Ending {
    pub(super) fn failed(reason: impl Into<String>) -> Self {
        Self { status: Status::Failed, reason: reason.into() }
    }

    pub(super) fn skipped(reason: String) -> Self {
        Self { status: Status::Skipped, reason }
    }

    /// For an error that explains itself.
    pub(super) fn of_error(error: io::Error) -> Self {
        Self::failed(error.to_string())
    }

    pub(super) fn if_stopped(stop: &Stop) -> Result<(), Self> {
        match stop.cause() {
            Some((status, reason)) => Err(Self { status, reason }),
            None => Ok(()),
        }
    }

    pub(super) fn of_trouble(trouble: Trouble, folder: &Path, stop: &Stop) -> Self {
        match trouble {
            Trouble::Stopped => Self::if_stopped(stop).err().unwrap_or_else(|| Self::failed("the test was stopped")),
            Trouble::Silent(length) => Self::failed(format!(
                "the target {} did not answer for {}; check the drive, its cable and the system's log",
                folder.display(),
                show_duration(length)
            )),
            Trouble::Io(error) => Self::in_target(folder, &error),
        }
    }

    /// Explains an error met while using a target.
    pub(super) fn in_target(folder: &Path, error: &io::Error) -> Self {
        if error.get_ref().is_some_and(|cause| cause.is::<OverCap>()) {
            return Self::skipped(format!("the test was stopped: {error}"));
        }
        let trouble = match error.kind() {
            ErrorKind::NotFound => "does not exist; create the folder or mount its drive",
            ErrorKind::NotADirectory => "is not a folder; name a folder on the drive to test",
            ErrorKind::ReadOnlyFilesystem => "is read-only; mount it for writing or name another folder",
            ErrorKind::PermissionDenied => {
                "is read-only for this user; give the agent permission to write there or name another folder"
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "is full; free some space or lower the test's size",
            ErrorKind::FileTooLarge => "can't hold a file this large; lower the test's size",
            _ => "failed; check the drive, its cable and the system's log",
        };
        Self::failed(format!("the target {} {trouble} ({error})", folder.display()))
    }
}
