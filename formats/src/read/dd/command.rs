//! What a dd command line says of the test: its direction, its target, and whether a cache could answer.

use benchfleet_proto::measurement::WarningCode;
use benchfleet_proto::test::disk::{Cache, Pattern};
use regex::regex;

use crate::draft::{Draft, KIB};
use crate::read::transcript::{Groups, prefix_scale};

/// dd knows about a dozen.
const MOST_OPERANDS: usize = 64;

pub(super) struct Command<'a> {
    operands: Vec<(&'a str, &'a str)>,
}

impl<'a> Command<'a> {
    pub(super) fn all_in(line: &'a str) -> Vec<Self> {
        let commands = regex!(r"\bg?dd\s+(?<operands>[a-z]+=[^;|&)`]*)").captures_iter(line);
        commands.map(|command| Self::parse(command.text("operands").unwrap_or_default())).collect()
    }

    fn parse(text: &'a str) -> Self {
        let mut command = Self { operands: Vec::new() };
        command.add_operands(text);
        command
    }

    /// The shell's `<` and `>` count as `if=` and `of=`.
    pub(super) fn add_operands(&mut self, text: &'a str) {
        let operand = regex!(
            r#"(?x) ((?<key>[a-z]+)= | (^|\s) (?<arrow>[<>])\s*)
               ("(?<double>[^"]*)" | '(?<single>[^']*)' | (?<bare>(\\\ |[^\s"'])+))"#
        );
        for found in operand.captures_iter(text).take(MOST_OPERANDS - self.operands.len()) {
            let key = found.text("key").unwrap_or(if found.text("arrow") == Some("<") { "if" } else { "of" });
            let value = found.text("double").or(found.text("single")).or(found.text("bare"));
            // Beside `of=`, a redirection only catches messages.
            if found.text("key").is_some() || self.operand(key).is_none() {
                self.operands.extend(value.map(|value| (key, value)));
            }
        }
    }

    /// Whether the shell fills in a part of it, as in a loop.
    pub(super) fn has_variables(&self) -> bool {
        self.operands.iter().any(|(_, value)| value.contains('$'))
    }

    fn operand(&self, key: &str) -> Option<&'a str> {
        self.operands.iter().rev().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    fn has_flag(&self, key: &str, wanted: &[&str]) -> bool {
        let lists = self.operands.iter().filter(|(name, _)| *name == key);
        lists.flat_map(|(_, list)| list.split(',')).any(|flag| wanted.contains(&flag))
    }

    /// `1M` is 2^20 bytes, but `1MB` is 10^6.
    pub(super) fn block(&self) -> Option<u64> {
        let Some(size) = self.operand("bs").or(self.operand("obs")) else { return Some(512) };
        let size = regex!(r"^(?<count>[0-9]+)((?<prefix>[kKmMgG])(iB|(?<decimal>B))?)?$").captures(size)?;
        let step = if size.text("decimal").is_some() { 1000.0 } else { KIB };
        Some((size.number("count")? * prefix_scale(size.text("prefix"), step)) as u64)
    }

    /// `in_cache` is the file that the command before left in memory, and becomes the one that this leaves.
    pub(super) fn describe(&self, in_cache: &mut Option<&'a str>) -> Draft {
        let is_stored = |path: &&str| !matches!(*path, "/dev/zero" | "/dev/null" | "/dev/random" | "/dev/urandom");
        let (input, output) = (self.operand("if").filter(is_stored), self.operand("of").filter(is_stored));
        let mut draft = match (input, output) {
            (None, Some(path)) => self.write(Draft::disk("dd", Pattern::Write), path),
            (Some(path), None) => self.read(path, *in_cache == Some(plain(path))),
            (Some(_), Some(path)) => {
                let mut copy = Draft::new("dd", "files");
                copy.set_text("operation", Some("copy"));
                self.write(copy, path)
            }
            (None, None) => {
                let mut draft = Draft::disk("dd", None);
                draft.warn(WarningCode::Cached, "This dd named no file or drive.", "Give it one, with if= or of=.");
                draft
            }
        };
        if self.operand("if").is_some_and(|path| path.ends_with("random")) {
            draft.warn(
                WarningCode::CpuBound,
                "Making random bytes may have been slower than writing them.",
                "Use /dev/zero.",
            );
        }
        *in_cache = output.or(input).filter(|_| draft.test.text("cache").is_none()).map(plain);
        draft
    }

    fn write(&self, mut draft: Draft, path: &str) -> Draft {
        draft.set_target(Some(path));
        let syncs_each_block = self.has_flag("oflag", &["sync", "dsync", "fsync"]);
        if syncs_each_block {
            draft.tags.insert("sync".to_owned(), "each block".to_owned());
        }
        if self.has_flag("oflag", &["direct"]) || is_raw_device(path) {
            draft.set_text("cache", Some(Cache::Bypass));
        } else if !syncs_each_block && !self.has_flag("conv", &["fsync", "fdatasync"]) {
            let message = "dd stopped its clock without waiting for the data to reach the drive.";
            draft.warn(WarningCode::Cached, message, "Add conv=fdatasync or oflag=direct.");
        }
        draft
    }

    fn read(&self, path: &str, is_in_cache: bool) -> Draft {
        let mut draft = Draft::disk("dd", Pattern::Read);
        draft.set_target(Some(path));
        if self.has_flag("iflag", &["direct"]) || is_raw_device(path) {
            draft.set_text("cache", Some(Cache::Bypass));
        } else if is_in_cache {
            let message = "The command before had just put this file in memory.";
            draft.warn(WarningCode::Cached, message, "Add iflag=direct, or empty the cache first.");
        }
        draft
    }
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./")
}

/// macOS and the BSDs reach these without their cache.
fn is_raw_device(path: &str) -> bool {
    regex!("^/dev/r(disk|[swl]d)[0-9]").is_match(path)
}
