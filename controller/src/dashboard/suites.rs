//! Suites for the forms: the built-in ones to choose from, and ones that are written from a form's fields.

use std::time::Duration;

use benchfleet_proto::Invalid;
use benchfleet_proto::measurement::Scalar;
use benchfleet_proto::suite::Source;
use benchfleet_proto::test::Test;
use benchfleet_proto::units::show_duration;
use benchfleet_web::pages::CampaignForm;
use benchfleet_web::parts::Choice;
use toml::{Table, Value};

use super::typed;
use crate::model::{SuiteChoice, SuiteSummary};

pub(super) const USUAL: &str = "quick";

/// A result has these in seconds, and a suite wants them with a unit.
const DURATIONS: [&str; 2] = ["duration", "warmup"];

pub(super) fn choices(suites: &[SuiteSummary], chosen: &str) -> Vec<Choice> {
    let choice = |suite: &SuiteSummary| {
        let length = show_duration(Duration::from_secs(suite.duration_seconds.round() as u64));
        let description = suite.description.as_deref().unwrap_or_default();
        let hint = format!("{description} It measures for {length}.");
        Choice::new(&suite.name, &suite.name, suite.name == chosen).with_hint(hint)
    };
    suites.iter().map(choice).collect()
}

pub(super) fn of_one(test: &Test) -> SuiteChoice {
    let mut table = Table::from_iter([("kind".to_owned(), test.kind.as_str().into())]);
    for (key, parameter) in &test.parameters {
        let value = match (parameter, parameter.as_number()) {
            (_, Some(seconds)) if DURATIONS.contains(&key.as_str()) => format!("{:.0}ms", seconds * 1000.0).into(),
            (Scalar::Flag(flag), _) => Value::Boolean(*flag),
            (Scalar::Count(count), _) => number_or_text(&count.to_string()),
            (Scalar::Number(number), _) => Value::Float(*number),
            (Scalar::Text(text), _) => text.as_str().into(),
        };
        table.insert(key.clone(), value);
    }
    suite_of(table)
}

/// A disk test. A field with several values, set apart by commas, is swept.
pub(super) fn of_form(form: &CampaignForm) -> Result<SuiteChoice, Invalid> {
    if form.patterns.is_empty() {
        return Err(Invalid::new("your own tests need at least one pattern"));
    }
    let mut table = Table::new();
    table.insert("kind".to_owned(), "disk".into());
    table.insert("pattern".to_owned(), form.patterns.clone().into());
    let fields = [
        ("block", &form.block),
        ("queue_depth", &form.queue_depth),
        ("size", &form.size),
        ("duration", &form.duration),
        ("repeat", &form.repeat),
    ];
    for (key, field) in fields {
        let values: Vec<Value> = field.split(',').filter_map(typed::text).map(|text| number_or_text(&text)).collect();
        if !values.is_empty() {
            table.insert(key.to_owned(), values.into());
        }
    }
    Ok(suite_of(table))
}

fn number_or_text(text: &str) -> Value {
    text.parse().map_or_else(|_| text.into(), Value::Integer)
}

fn suite_of(test: Table) -> SuiteChoice {
    let suite = Table::from_iter([("test".to_owned(), vec![test].into())]);
    SuiteChoice::File(Source { file_name: "your own tests".to_owned(), text: suite.to_string() })
}
