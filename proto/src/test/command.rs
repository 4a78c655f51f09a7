//! The `command` test: the time, memory and I/O of a program and all that it starts.

use std::time::Duration;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::kind::{lasting, within};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, Test, TestSpec, Words};
use crate::measurement::Better;
use crate::names::{check_text, one_line};
use crate::suite::{Fields, Mistake};
use crate::{Invalid, limits, units};

const COMMAND_CHARS_IN_TITLE: usize = 80;
/// In a command, it stands for the value of `parameter`.
pub const PLACEHOLDER: &str = "{parameter}";
/// In `extract`, it stands for every number in the output's JSON.
pub const JSON: &str = "json";

pub(super) const KIND: Kind = Kind {
    name: "command",
    summary: "The time, memory and I/O of a program and all that it starts.",
    keys: &[
        Key::new("run", Takes::List, "the program and its arguments; required"),
        Key::new("parameter", Takes::Text, "replaces {parameter} in the commands"),
        Key::new("setup", Takes::List, "runs once, first"),
        Key::new("prepare", Takes::List, "runs before each run"),
        Key::new("cleanup", Takes::List, "runs once, last"),
        Key::new("folder", Takes::Text, "to work in; the target, if one is chosen"),
        Key::new("warmup", Takes::Text, "1; a number of runs, or a time"),
        Key::new("repeat", Takes::Count, "5"),
        Key::new("timeout", Takes::Duration, "1h, for each run"),
        Key::new("cache", Takes::OneOf(FileCache::VARIANTS), "warm"),
        Key::new("nice", Takes::Text, "0; from -20 to 19"),
        Key::new("load", Takes::OneOf(Load::VARIANTS), "idle"),
        Key::new("extract", Takes::List, "json, or patterns with named groups"),
        Key::new("score", Takes::Text, "the extracted figure to rank by"),
        Key::new("better", Takes::OneOf(Better::VARIANTS), "higher, of the score"),
    ],
    read,
    description: Description {
        subject: Subject::Commands,
        ranked_by: &["run", "prepare", "folder", "cache", "nice", "load", "score"],
        usual: &[("cache", "warm"), ("nice", "0"), ("load", "idle")],
        variants: &["run", "folder", "prepare", "cache", "nice", "load"],
        title,
        headlines,
        watched: |_| &["max_rss_bytes"],
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FileCache {
    Warm,
    /// The working folder's files are evicted before each run.
    Cold,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Load {
    Idle,
    /// Every logical CPU is kept busy.
    Cpu,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CommandSpec {
    pub run: Words,
    /// What took the placeholder's place in the commands. It is only recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepare: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cleanup: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The warm-up ends when it has had both this many runs and this much time.
    pub warmup_runs: u32,
    #[serde(with = "units::seconds")]
    pub warmup: Duration,
    pub repeat: u32,
    /// Of each run, and of each step.
    #[serde(with = "units::seconds")]
    pub timeout: Duration,
    pub cache: FileCache,
    pub nice: i32,
    pub load: Load,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extract: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
}

impl CommandSpec {
    /// Whether the two can take turns: they need the same surroundings. What setup makes belongs to one folder.
    pub fn is_variant_of(&self, other: &Self) -> bool {
        let may_roam = self.setup.is_none() && self.cleanup.is_none();
        let places_agree =
            self.folder == other.folder || (may_roam && self.works_in_target() == other.works_in_target());
        (&self.setup, &self.cleanup) == (&other.setup, &other.cleanup) && places_agree
    }

    /// False if it names a folder by its whole path, as Unix or Windows spells one.
    pub(crate) fn works_in_target(&self) -> bool {
        let is_whole = |path: &String| path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
        !self.folder.as_ref().is_some_and(is_whole)
    }

    pub fn extractors(&self) -> &[String] {
        self.extract.as_ref().map_or(&[], |words| &words.0)
    }
}

impl Spec for CommandSpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        check_words("run", &self.run)?;
        let lists = [
            ("setup", &self.setup),
            ("prepare", &self.prepare),
            ("cleanup", &self.cleanup),
            ("extract", &self.extract),
        ];
        for (key, words) in lists {
            words.iter().try_for_each(|words| check_words(key, words))?;
        }
        for (key, text) in [("folder", &self.folder), ("score", &self.score)] {
            text.iter().try_for_each(|text| super::kind::named(key, text))?;
        }
        check_text("parameter", self.parameter.as_deref().unwrap_or_default())
            .map_err(|invalid| Fault { key: "parameter", message: invalid.0 })?;
        within("warmup", self.warmup_runs, 0, limits::REPEATS)?;
        within("repeat", self.repeat, 1, limits::REPEATS)?;
        within("nice", self.nice, -20, 19)?;
        lasting("warmup", self.warmup, Duration::ZERO, limits::LONGEST_TEST)?;
        lasting("timeout", self.timeout, limits::SHORTEST_REPEAT, limits::LONGEST_TEST)?;
        if self.score.is_some() && self.extract.is_none() {
            let message = "score names a figure from the output; say how to read it, as with extract = \"json\"";
            return Err(Fault { key: "score", message: message.to_owned() });
        }
        self.extractors().iter().filter(|each| *each != JSON).try_for_each(|pattern| check_pattern(pattern))
    }

    /// How long a command takes is what the test is to find out.
    fn needs(&self) -> Needs {
        Needs { length: self.warmup, ..Needs::default() }
    }
}

pub(super) fn check_words(key: &'static str, words: &Words) -> Result<(), Fault> {
    let line = words.to_string();
    let message = if words.0.first().is_none_or(|first| first.trim().is_empty()) {
        format!("{key} is empty; write it like {key} = [\"make\", \"-j5\"]")
    } else if line.contains('\0') {
        format!("{key} holds a null character, which no program can be given; remove it")
    } else if line.chars().count() > limits::TEXT_CHARS {
        format!("{key} can have at most {} characters; put the rest in a script", limits::TEXT_CHARS)
    } else {
        return Ok(());
    };
    Err(Fault { key, message })
}

fn check_pattern(pattern: &str) -> Result<(), Fault> {
    let trouble = match Regex::new(pattern) {
        Ok(regex) if regex.capture_names().flatten().next().is_some() => return Ok(()),
        Ok(_) => "it names no figure".to_owned(),
        Err(error) => error.to_string(),
    };
    let message = format!("can't use {pattern:?}: {trouble}. Write \"json\", or like 'took (?<build_seconds>[0-9.]+)'");
    Err(Fault { key: "extract", message })
}

/// A list is taken as it is. One line is split at its spaces, unless it looks meant for a shell.
pub(super) fn read_command(fields: &Fields, key: &str) -> Result<Option<Words>, Mistake> {
    let words = if fields.is_list(key) {
        Some(Words(fields.texts(key)?.into_iter().map(str::to_owned).collect()))
    } else {
        fields.read(key, split_line)?
    };
    let Some(parameter) = fields.text("parameter")? else { return Ok(words) };
    Ok(words.map(|words| Words(words.0.iter().map(|word| word.replace(PLACEHOLDER, parameter)).collect())))
}

fn split_line(line: &str) -> Result<Words, Invalid> {
    if line.contains(['|', '&', ';', '<', '>', '$', '`', '*', '\\', '#']) {
        let advice = "no shell reads this line. List the arguments, like [\"make\", \"-j5\"], or ask for a shell, \
            like [\"sh\", \"-c\", \"make | tail\"]";
        return Err(Invalid::new(advice));
    }
    line.to_owned().try_into()
}

fn read_warmup(text: &str) -> Result<(u32, Duration), Invalid> {
    match text.trim().parse() {
        Ok(runs) => Ok((runs, Duration::ZERO)),
        Err(_) => Ok((0, units::parse_duration(text)?)),
    }
}

fn read_nice(text: &str) -> Result<i32, Invalid> {
    text.trim().parse().map_err(|_| Invalid(format!("{text} won't do; write a whole number from -20 to 19")))
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    let Some(run) = read_command(fields, "run")? else {
        return Err(fields.mistake("run", "this test has no command; add one like run = [\"make\", \"-j5\"]"));
    };
    if fields.has("parameter") && !fields.texts("run")?.iter().any(|word| word.contains(PLACEHOLDER)) {
        return Err(fields.mistake("parameter", format!("run has no {PLACEHOLDER} for this to replace; add it")));
    }
    let (warmup_runs, warmup) = fields.read("warmup", read_warmup)?.unwrap_or((1, Duration::ZERO));
    let extractors: Vec<String> = fields.texts("extract")?.into_iter().map(str::to_owned).collect();
    let score = fields.text("score")?.map(str::to_owned);
    Ok(TestSpec::Command(Box::new(CommandSpec {
        run,
        parameter: fields.text("parameter")?.map(str::to_owned),
        setup: read_command(fields, "setup")?,
        prepare: read_command(fields, "prepare")?,
        cleanup: read_command(fields, "cleanup")?,
        folder: fields.text("folder")?.map(str::to_owned),
        warmup_runs,
        warmup,
        repeat: fields.count("repeat")?.unwrap_or(5),
        timeout: fields.duration("timeout")?.unwrap_or(Duration::from_secs(3600)),
        cache: fields.word("cache")?.unwrap_or(FileCache::Warm),
        nice: fields.read("nice", read_nice)?.unwrap_or(0),
        load: fields.word("load")?.unwrap_or(Load::Idle),
        extract: (!extractors.is_empty()).then_some(Words(extractors)),
        better: score.is_some().then_some(fields.word("better")?.unwrap_or(Better::Higher)),
        score,
    })))
}

fn title(test: &Test) -> String {
    let mut parts = vec![one_line(test.text("run").unwrap_or("command"), COMMAND_CHARS_IN_TITLE)];
    parts.extend(test.text("folder").map(|folder| format!("in {folder}")));
    parts.extend(test.text("prepare").map(|step| format!("after {}", one_line(step, COMMAND_CHARS_IN_TITLE / 2))));
    if test.text("cache") == Some("cold") {
        parts.push("cold cache".to_owned());
    }
    if test.text("load") == Some("cpu") {
        parts.push("under CPU load".to_owned());
    }
    let nice = test.parameters.get("nice").filter(|nice| nice.as_count() != Some(0));
    parts.extend(nice.map(|nice| format!("nice {nice}")));
    parts.extend(test.text("score").map(str::to_owned));
    parts.join(", ")
}

fn headlines(test: &Test) -> &'static [&'static str] {
    match test.text("score") {
        Some(_) => &["score", "wall_seconds"],
        None => &["wall_seconds", "wall_mean_seconds", "user_seconds", "max_rss_bytes"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Source;
    use crate::test::NamedSpec;

    fn read(keys: &str) -> Result<Vec<Test>, Invalid> {
        let source = Source { file_name: "builds".into(), text: format!("[[test]]\nkind = 'command'\n{keys}") };
        Ok(source.suite()?.tests.iter().map(NamedSpec::describe).collect())
    }

    fn titles(keys: &str) -> Vec<String> {
        read(keys).unwrap().iter().map(Test::title).collect()
    }

    #[test]
    fn a_list_is_one_command_and_a_list_of_lists_or_a_parameter_is_a_sweep() {
        assert_eq!(titles("run = ['make', '-j5']"), ["make -j5"]);
        assert_eq!(titles("run = 'make -j5'\nnice = -5"), ["make -j5, nice -5"]);
        assert_eq!(titles("run = [['make', '-j1'], ['make', '-j5']]"), ["make -j1", "make -j5"]);
        assert_eq!(titles("run = ['make', '-j{parameter}']\nparameter = [1, 5]"), ["make -j1", "make -j5"]);
    }

    #[test]
    fn a_swept_parameter_is_recorded_and_not_ranked_by() {
        let swept = read("run = ['make', '-j{parameter}']\nparameter = [1, 5]").unwrap();
        assert_eq!(swept[1].text("parameter"), Some("5"));
        assert_eq!(swept[1].key(), read("run = ['make', '-j5']").unwrap()[0].key());
    }

    #[test]
    fn an_imported_run_of_the_same_command_is_ranked_with_ours() {
        let imported: Test = serde_json::from_str(r#"{"kind": "command", "run": "make -j5"}"#).unwrap();
        assert_eq!(read("run = ['make', '-j5']").unwrap()[0].key(), imported.key());
    }

    #[test]
    fn a_mistake_is_told_with_its_fix() {
        for (keys, fix) in [
            ("run = 'make | tail'", "ask for a shell"),
            ("run = ['']", "run is empty"),
            ("run = ['make']\nparameter = [1, 5]", "no {parameter}"),
            ("run = ['make']\nextract = 'took [0-9]+'", "names no figure"),
            ("run = ['make']\nscore = 'speed'", "extract = "),
        ] {
            assert!(read(keys).unwrap_err().0.contains(fix), "{keys}");
        }
    }
}
