//! Reading what people type into forms.

use benchfleet_proto::Invalid;
use benchfleet_proto::names::{self, Pairs};

/// An empty field says nothing.
pub(super) fn text(field: &str) -> Option<String> {
    Some(field.trim().to_owned()).filter(|text| !text.is_empty())
}

pub(super) fn texts(fields: &[String]) -> Vec<String> {
    fields.iter().filter_map(|field| text(field)).collect()
}

pub(super) fn lines(field: &str) -> impl Iterator<Item = String> {
    field.lines().filter_map(text)
}

/// One `KEY=VALUE` on each line.
pub(super) fn pairs(field: &str) -> Result<Pairs, Invalid> {
    lines(field).map(|line| names::parse_pair(&line)).collect()
}
