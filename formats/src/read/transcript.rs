//! Tools' printed output, amid prompts and prose. It keeps track of the lines that some format has read.

use std::collections::HashSet;

use benchfleet_proto::Invalid;
use regex::{Captures, Regex, regex};

use crate::harvest::Harvest;
use crate::text::quote;
use crate::{limits, number};

pub(super) struct TextFormat {
    pub name: &'static str,
    /// Found in any text that holds this format.
    pub marker: fn() -> &'static Regex,
    pub read: fn(&mut Transcript<'_>, &mut Harvest<'_>) -> Result<(), Invalid>,
}

pub(super) struct Transcript<'a> {
    text: &'a str,
    read_lines: HashSet<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Without its indent, or the marks that quote it in a mail or in Markdown.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The line, cut before each match. Text that was copied from a web page may have lost its line ends.
    pub(super) fn cut_before(self, start: &Regex) -> Vec<Self> {
        let mut cuts: Vec<usize> = start.find_iter(self.text).map(|found| found.start()).collect();
        cuts.insert(0, 0);
        cuts.push(self.text.len());
        cuts.dedup();
        cuts.windows(2).map(|ends| Self { text: self.text[ends[0]..ends[1]].trim_end(), ..self }).collect()
    }
}

impl<'a> Transcript<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, read_lines: HashSet::new() }
    }

    pub(super) fn read(&mut self, formats: &[TextFormat], harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
        let text = self.text;
        formats
            .iter()
            .filter(|format| (format.marker)().is_match(text))
            .try_for_each(|format| (format.read)(self, harvest))
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.lines().nth(limits::TRANSCRIPT_LINES).is_some()
    }

    /// Blank ones are left out.
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let numbered = self.text.lines().zip(1..);
        let lines =
            numbered.map(|(text, number)| Line { number, text: text.trim_start_matches(['>', ' ', '\t']).trim_end() });
        lines.filter(|line| !line.text.is_empty())
    }

    pub(super) fn mark_read(&mut self, line: Line<'_>) {
        self.read_lines.insert(line.number);
    }

    pub(super) fn remark_on_unread_figures(&self, harvest: &mut Harvest<'_>) {
        let figure = regex!(r"(?i)[0-9] ?([kmg]i?(b|bits?|bytes)(/s|ps)|k? ?iops)|iops ?[=:] ?[0-9]");
        for line in self.lines().filter(|line| !self.read_lines.contains(&line.number) && figure.is_match(line.text)) {
            harvest.remark(format!(
                "line {} looks like a measurement, but was not read: {}",
                line.number,
                quote(line.text)
            ));
        }
    }
}

/// The named groups of a match.
pub(super) trait Groups<'a> {
    fn text(&self, name: &str) -> Option<&'a str>;

    fn number(&self, name: &str) -> Option<f64> {
        number::printed(self.text(name)?)
    }

    fn count(&self, name: &str) -> Option<u64> {
        number::whole(self.text(name)?)
    }
}

impl<'a> Groups<'a> for Captures<'a> {
    fn text(&self, name: &str) -> Option<&'a str> {
        self.name(name).map(|group| group.as_str())
    }
}

/// The value of a prefix such as `k` or `M`, in steps of 1000 or 1024.
pub(super) fn prefix_scale(prefix: Option<&str>, step: f64) -> f64 {
    let letter = prefix.and_then(|prefix| prefix.chars().next()).map(|letter| letter.to_ascii_lowercase());
    let power = "kmgtp".chars().position(|known| Some(known) == letter).map_or(0, |index| index + 1);
    step.powi(power as i32)
}

/// The seconds in one `nsec`, `us`, `msec` or `s`.
pub(super) fn time_scale(unit: &str) -> f64 {
    match unit.chars().next() {
        Some('n') => 1e-9,
        Some('u') => 1e-6,
        Some('m') => 1e-3,
        _ => 1.0,
    }
}
