//! A real agent, with a state folder and a target of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use escargot::CargoBuild;
use escargot::format::Message;
use tempfile::TempDir;

use super::process::isolated;
use super::{Fleet, Outcome, Process, temporary_folder};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(build);

/// Naming this test too gives the dependencies the features that they were just built with.
fn build() -> PathBuf {
    let mut build = CargoBuild::new().current_release().arg("--workspace").bin("benchfleet-agent").test("e2e");
    // Some build scripts watch what cargo has set for this test, and would run again.
    for (name, _) in std::env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR" {
            build = build.env_remove(name);
        }
    }
    let mut program = None;
    for message in build.exec().unwrap() {
        if let Ok(Message::CompilerArtifact(artifact)) = message.unwrap().decode()
            && artifact.target.name == "benchfleet-agent"
        {
            program = artifact.executable.map(|path| path.into_owned());
        }
    }
    program.expect("cargo built no agent")
}

pub(crate) struct Agent {
    process: Option<Process>,
    pub(crate) target: String,
    home: TempDir,
}

impl Agent {
    /// One that has joined no fleet.
    pub(crate) fn new() -> Self {
        let mut agent = Self { process: None, target: String::new(), home: temporary_folder() };
        agent.target = agent.folder("target");
        agent
    }

    /// Joins with these flags, starts, and returns once it is online.
    pub(crate) fn online(fleet: &Fleet, name: &str, flags: &[&str]) -> Self {
        let mut agent = Self::new();
        agent.join(&fleet.ticket(&[]), &[&["--name", name], flags].concat()).succeeded();
        agent.start();
        fleet.await_online(name, true);
        agent
    }

    /// Makes a folder, and returns its path as the agent spells it.
    pub(crate) fn folder(&self, name: &str) -> String {
        let path = self.home.path().join(name);
        fs::create_dir(&path).unwrap();
        path.canonicalize().unwrap().display().to_string()
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.home.path().join("state")
    }

    pub(crate) fn program() -> &'static Path {
        &PROGRAM
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = isolated(Self::program());
        command.arg("--state-dir").arg(self.state()).args(arguments);
        command
    }

    pub(crate) fn cli(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    pub(crate) fn join(&self, ticket: &str, flags: &[&str]) -> Outcome {
        self.cli(&[&["join", ticket, "--target", &self.target], flags].concat())
    }

    pub(crate) fn start(&mut self) {
        self.process = Some(Process::start(&mut self.command(&["run"])));
    }

    /// As `kill -9` does.
    pub(crate) fn kill(&mut self) {
        self.process = None;
    }

    pub(crate) fn process(&self) -> &Process {
        self.process.as_ref().expect("the agent is not running")
    }

    pub(crate) fn files_in_target(&self) -> usize {
        fs::read_dir(&self.target).unwrap().count()
    }

    /// In a folder of its state, such as `outbox`.
    pub(crate) fn files_in(&self, folder: &str) -> usize {
        fs::read_dir(self.state().join(folder)).unwrap().count()
    }
}
