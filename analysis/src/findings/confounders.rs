//! Names what else differed between two results, with both values.

use benchfleet_proto::units::Bytes;

use crate::words::list;
use crate::{Factor, Measure, Setup};

/// One result's conditions.
pub(super) type Conditions<'a> = (&'a Setup, &'a Measure);

/// "the OS (Windows 8.1 against Windows 7) and the CPU (…)". `joint` is the word between two values.
pub(super) fn with_values(factors: &[Factor], sides: [Conditions; 2], joint: &str) -> String {
    list(factors.iter().map(|factor| {
        let [first, second] = sides.map(|side| value(side, factor));
        format!("the {} ({first}{joint}{second})", factor.words())
    }))
}

fn value((setup, measure): Conditions, factor: &Factor) -> String {
    let known = match factor {
        Factor::Parameter(name) => parameter(measure, name),
        _ => setup.name(factor).map(String::from),
    };
    known.unwrap_or_else(|| if matches!(factor, Factor::Tag(_)) { "not set" } else { "unknown" }.to_owned())
}

fn parameter(measure: &Measure, name: &str) -> Option<String> {
    let value = measure.test.parameters.get(name)?;
    Some(match (name, value.as_count()) {
        ("size", Some(bytes)) => Bytes(bytes).to_string(),
        ("duration" | "warmup", _) => format!("{value} s"),
        _ => value.to_string(),
    })
}
