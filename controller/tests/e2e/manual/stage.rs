//! Where a page's commands are run: a controller on loopback, the agent `desk`, and the files that the manual names.
//!
//! Each command runs as it is shown, but for these changes:
//! - An absolute path is moved into a temporary folder, which is also the home and the working folder.
//! - A brief suite stands in for the one that is named, once a dry run has accepted that.
//! - `serve` and `up` listen on loopback, and whatever would go on for ever is stopped once it is running.
//! - `TICKET` and `ID` become a fresh ticket and an import's id.

use std::fs;
use std::path::Path;
use std::process::Command;

use rustix::process::Signal;
use tempfile::TempDir;

use super::pages::Page;
use super::shown::{AGENT, Shown};
use crate::harness::*;

const LOOPBACK: [&str; 4] = ["--listen", "127.0.0.1:0", "--agent-listen", "127.0.0.1:0"];

const TABLE: &str = "Machine,Drive,Interface,Queue depth,4k random read (IOPS)
desk,Samsung 850 Evo,Crucial adapter,32,4200
desk,Samsung 850 Evo,UAS dock,32,33600
attic,Old Evo,SATA III,32,91000
";
const TRANSCRIPT: &str = "/dev/sda:\n Timing buffered disk reads: 384 MB in  3.01 seconds = 127.57 MB/sec\n";

pub(super) struct Stage {
    desk: Agent,
    pub(super) fleet: Fleet,
    folder: TempDir,
    import_id: String,
}

impl Stage {
    /// A TOML example whose first line is a comment such as `# docks.toml` is saved under that name.
    pub(super) fn for_page(page: &Page) -> Self {
        let (fleet, folder) = (Fleet::start(Database::Sqlite), temporary_folder());
        let desk = Agent::online(&fleet, "desk", &["--label", "role=laptop"]);
        fleet.json(&["import", &fleet.file("table.csv", TABLE)]);
        let import_id = text(&fleet.get("/imports")[0]["id"]).to_owned();
        let stage = Self { desk, fleet, folder, import_id };

        fs::create_dir(stage.folder.path().join("old")).unwrap();
        for name in ["notes.txt", "old/hdparm.txt"] {
            stage.write(name, TRANSCRIPT);
        }
        stage.write("brief.toml", &brief("randread"));
        for example in page.blocks_in("toml") {
            let name = example.lines().next().and_then(|line| line.strip_prefix("# "));
            if let Some(name) = name.filter(|name| name.ends_with(".toml") && !name.contains(['/', ' '])) {
                stage.write(name, example);
            }
        }
        stage
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.folder.path().join(name), content).unwrap();
    }

    #[track_caller]
    pub(super) fn run(&self, shown: &Shown) {
        let mut arguments: Vec<String> = shown.arguments.iter().map(|word| self.argument(word)).collect();
        self.shorten_the_suite(shown, &mut arguments);
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        // What starts an installation or joins one gets state of its own.
        let (newcomer, new_data) = (Agent::new(), temporary_folder());
        let own_target = if arguments.contains(&"--target") || arguments.contains(&"--demo") {
            Vec::new()
        } else {
            vec!["--target", newcomer.target.as_str()]
        };
        let starting = |more: &[&str]| controller_command(new_data.path(), &[&arguments, &LOOPBACK[..], more].concat());
        match (shown.program == AGENT, arguments[0]) {
            (true, "join") if arguments.contains(&"--run") => {
                self.run_until(newcomer.command(&[arguments, own_target].concat()), "connected");
            }
            (true, "join" | "bench") => self.run_through(newcomer.command(&[arguments, own_target].concat())),
            (true, _) => self.run_through(self.desk.command(&arguments)),
            (false, "serve") => self.run_until(starting(&[]), "benchfleet is running"),
            (false, "up") if arguments.contains(&"--exit") => self.run_through(starting(&own_target)),
            (false, "up") => self.run_through(starting(&[&own_target[..], &["--exit"]].concat())),
            (false, "restore") => {
                self.run_through(self.fleet.command(&["backup", arguments[1]]));
                self.run_through(controller_command(new_data.path(), &arguments));
            }
            (false, _) => self.run_through(self.fleet.command(&arguments)),
        }
    }

    /// A path with no extension is made as a folder.
    fn argument(&self, word: &str) -> String {
        if let Some(relative) = word.strip_prefix('/') {
            let path = self.folder.path().join(relative);
            fs::create_dir_all(if path.extension().is_some() { path.parent().unwrap() } else { &path }).unwrap();
            return path.display().to_string();
        }
        match word {
            "TICKET" => self.fleet.ticket(&[]),
            "ID" => self.import_id.clone(),
            _ => word.to_owned(),
        }
    }

    fn shorten_the_suite(&self, shown: &Shown, arguments: &mut Vec<String>) {
        let has = |flag: &str| shown.arguments.iter().any(|word| word == flag);
        if arguments[0] == "up" && !has("--suite") && !has("--demo") {
            arguments.extend(["--suite", "quick"].map(String::from));
        }
        let place = match arguments[0].as_str() {
            "run" | "bench" if !has("--dry-run") => Some(1),
            "up" | "campaign" => arguments.iter().position(|word| word == "--suite").map(|flag| flag + 1),
            _ => None,
        };
        if let Some(place) = place {
            let suite = std::mem::replace(&mut arguments[place], "brief.toml".to_owned());
            self.run_through(self.fleet.command(&["run", &suite, "--dry-run"]));
        }
    }

    fn start(&self, mut command: Command) -> Process {
        let home: &Path = self.folder.path();
        Process::start(
            command.current_dir(home).env("HOME", home).env_remove("XDG_DATA_HOME").env_remove("XDG_CACHE_HOME"),
        )
    }

    #[track_caller]
    fn run_through(&self, command: Command) {
        self.start(command).finish().succeeded();
    }

    #[track_caller]
    fn run_until(&self, command: Command, words: &str) {
        let mut process = self.start(command);
        await_that(words, || process.told().contains(words) || !process.is_running());
        assert!(process.is_running(), "it has ended, saying {}", process.told());
        process.signal(Signal::TERM);
        process.finish().succeeded();
    }
}
