//! One real agent with two targets, and what can be seen in its folders.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use benchfleet_proto::ids::ResultId;
use benchfleet_proto::wire;
use prost::Message;

use crate::process;
use crate::rig::Daemon;

const TARGETS: [&str; 2] = ["first", "second"];

pub(super) struct Machine {
    binary: PathBuf,
    folder: PathBuf,
    daemon: Option<Daemon>,
}

/// A file in the outbox, as far as it is a result.
#[derive(Message)]
struct Envelope {
    #[prost(message, optional, tag = "2")]
    report: Option<wire::Report>,
}

impl Machine {
    pub(super) fn join(binary: &Path, parent: &Path, name: &str, ticket: &str) -> Result<Self> {
        let machine = Self { binary: binary.to_owned(), folder: parent.join(name), daemon: None };
        let mut join = machine.command();
        join.args(["join", ticket, "--name", name]);
        for target in TARGETS.map(|target| machine.folder.join(target)) {
            fs::create_dir_all(&target)?;
            join.arg("--target").arg(target);
        }
        process::run(&mut join)?;
        Ok(machine)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.arg("--state-dir").arg(self.folder.join("state"));
        command
    }

    pub(super) fn start(&mut self) -> Result<()> {
        self.daemon = Some(Daemon::start(self.command().arg("run"), &self.folder.join("log"))?);
        Ok(())
    }

    pub(super) fn kill(&mut self) -> Result<()> {
        ensure!(self.daemon.take().context("no agent runs")?.is_alive()?, "an agent had ended by itself");
        Ok(())
    }

    pub(super) fn is_in_a_job(&self) -> Result<bool> {
        Ok(!self.files_in("state/journal")?.is_empty())
    }

    /// The results that wait to be handed in.
    pub(super) fn spooled(&self) -> Result<Vec<ResultId>> {
        let is_whole = |path: &PathBuf| path.file_name().and_then(|name| name.to_str()?.parse::<u64>().ok()).is_some();
        let mut ids = Vec::new();
        for path in self.files_in("state/outbox")?.into_iter().filter(is_whole) {
            let bytes = match fs::read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                outcome => outcome?,
            };
            if let Some(report) = Envelope::decode(bytes.as_slice())?.report {
                ids.push(ResultId::from_wire(&report.id)?);
            }
        }
        Ok(ids)
    }

    pub(super) fn is_at_rest(&self) -> Result<bool> {
        Ok(!self.is_in_a_job()? && self.files_in("state/outbox")?.is_empty())
    }

    /// Test files, and results that a controller refused.
    pub(super) fn leftovers(&self) -> Result<Vec<PathBuf>> {
        let mut files = self.files_in("state/refused")?;
        for target in TARGETS {
            files.extend(self.files_in(target)?);
        }
        Ok(files)
    }

    fn files_in(&self, folder: &str) -> Result<Vec<PathBuf>> {
        fs::read_dir(self.folder.join(folder))?.map(|entry| Ok(entry?.path())).collect()
    }
}
