//! The small parts of sentences.

use benchfleet_proto::measurement::Better;
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::units::Unit;

use crate::{Column, Factor, Setup};

/// A longer list is cut short, and says how many more there are.
const MOST_LISTED: usize = 6;

/// "a", "a and b", "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > MOST_LISTED + 1 {
        let rest = items.split_off(MOST_LISTED);
        items.push(format!("{} more", rest.len()));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// A setup's value of a factor as a phrase: "on desk", "over SATA 6 Gb/s", "with kernel 6.1".
fn phrase(setup: &Setup, factor: &Factor) -> Option<String> {
    let name = setup.name(factor)?;
    Some(match factor {
        Factor::Machine => format!("on {name}"),
        Factor::Interface => format!("over {name}"),
        Factor::Enclosure => format!("in {name}"),
        Factor::Os => format!("under {name}"),
        Factor::Source => format!("when measured by {name}"),
        Factor::Kernel | Factor::Firmware | Factor::Chipset => format!("with {factor} {name}"),
        _ => format!("with {name}"),
    })
}

/// The known ones of several factors, each after a space: " over USB on desk with a=1 and b=2".
pub(crate) fn phrases<'a>(setup: &Setup, factors: impl IntoIterator<Item = &'a Factor>) -> String {
    let (tags, others): (Vec<&Factor>, Vec<&Factor>) = factors.into_iter().partition(|f| matches!(f, Factor::Tag(_)));
    let mut parts: Vec<String> = others.into_iter().filter_map(|factor| phrase(setup, factor)).collect();
    if !tags.is_empty() {
        parts.push(tag_phrase(setup, &tags));
    }
    parts.iter().map(|part| format!(" {part}")).collect()
}

/// "with a=1 and b=2 but without the tag c".
fn tag_phrase(setup: &Setup, tags: &[&Factor]) -> String {
    let (set, unset): (Vec<&Factor>, Vec<&Factor>) = tags.iter().partition(|tag| setup.name(tag).is_some());
    let with = list(set.into_iter().filter_map(|tag| setup.label(tag)));
    let without = list(unset.into_iter().map(|tag| format!("the {}", tag.words())));
    match (with.is_empty(), without.is_empty()) {
        (false, false) => format!("with {with} but without {without}"),
        (true, _) => format!("without {without}"),
        (_, true) => format!("with {with}"),
    }
}

/// "Samsung 850 Evo over USB on desk", of as much as is known.
pub(crate) fn place(setup: &Setup) -> String {
    match &setup.drive {
        Some(drive) => format!("{}{}", drive.name, phrases(setup, &[Factor::Interface, Factor::Machine])),
        None => format!("The test{}", phrases(setup, &[Factor::Interface, Factor::Machine])),
    }
}

/// How one finding names its tests. What all their titles end in is left out: "4 KiB random read".
pub(crate) struct TestNames<'a> {
    shared_ending: Option<&'a str>,
}

impl<'a> TestNames<'a> {
    pub(crate) fn new(columns: impl IntoIterator<Item = &'a Column>) -> Self {
        let ending = |column: &'a Column| column.title.find(", ").map(|comma| &column.title[comma..]);
        let endings: Vec<Option<&str>> = columns.into_iter().map(ending).collect();
        let shared = endings.len() > 1 && endings.iter().all(|ending| *ending == endings[0]);
        Self { shared_ending: if shared { endings[0] } else { None } }
    }

    pub(crate) fn of(&self, column: &Column) -> String {
        let short = self.shared_ending.and_then(|ending| column.title.strip_suffix(ending));
        short.unwrap_or(&column.title).replace(", depth", " at depth")
    }
}

/// The word for doing well in a column.
pub(crate) fn virtue(column: &Column) -> &'static str {
    match (column.unit, column.better) {
        (Unit::OperationsPerSecond | Unit::BytesPerSecond | Unit::BitsPerSecond, _) => "fast",
        (Unit::Seconds, Better::Lower) => "fast",
        _ => "good",
    }
}

pub(crate) fn day(at: Timestamp) -> String {
    at.to_jiff().strftime("%-d %B %Y").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(list(["a", "b", "c"]), "a, b and c");
        assert_eq!(list((1..=20).map(|number| number.to_string())), "1, 2, 3, 4, 5, 6 and 14 more");
    }
}
