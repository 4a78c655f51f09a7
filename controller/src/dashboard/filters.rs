//! The filters in an address, which comparisons, findings and reports share.

use benchfleet_analysis::compare::{Filter, Layout};
use benchfleet_analysis::{Evidence, Factor};
use benchfleet_proto::names;
use benchfleet_proto::time::Timestamp;
use benchfleet_web::parts::Link;

use super::address::Address;
use super::views::figures;
use crate::problem::Result;
use crate::rules::period;

pub(super) const KEYS: [&str; 10] =
    ["machine", "drive", "interface", "os", "filesystem", "tag", "source", "test", "since", "until"];

/// The keys that filter by a factor.
pub(super) const MENUS: [(&str, Factor); 7] = [
    ("machine", Factor::Machine),
    ("drive", Factor::Drive),
    ("interface", Factor::Interface),
    ("os", Factor::Os),
    ("filesystem", Factor::Filesystem),
    ("tag", Factor::Tags),
    ("source", Factor::Source),
];

pub(super) fn read(address: &Address) -> Result<Filter> {
    let mut values = Vec::new();
    for (key, factor) in MENUS {
        for value in address.all(key) {
            if factor == Factor::Tags {
                let (key, value) = names::parse_pair(&value)?;
                values.push((Factor::Tag(key), value));
            } else {
                values.push((factor.clone(), value));
            }
        }
    }
    let (since, until) = period::read(address.get("since"), address.get("until"), Timestamp::now())?;
    Ok(Filter { values, tests: address.all("test"), since, until })
}

/// The filters in force, by name. Each leads to the view without it.
pub(super) fn active(evidence: &Evidence, address: &Address) -> Vec<Link> {
    let filters = address.pairs().iter().filter(|(key, _)| KEYS.contains(&key.as_str()));
    let link = |(key, value): &(String, String)| {
        let name = name_of(evidence, key, value).unwrap_or(value.clone());
        Link::new(format!("{key}: {name}"), address.without(key, value).to_string())
    };
    filters.map(link).collect()
}

/// For a value that is an id or a key.
fn name_of(evidence: &Evidence, key: &str, value: &str) -> Option<String> {
    let factor = match key {
        "machine" => Factor::Machine,
        "drive" => Factor::Drive,
        "test" => return title_of(evidence, value),
        _ => return None,
    };
    Some(evidence.choices(&figures::only(factor.clone(), value), &factor, 1).pop()?.label.name)
}

fn title_of(evidence: &Evidence, key: &str) -> Option<String> {
    let filter = Filter { tests: vec![key.to_owned()], ..Filter::default() };
    let layout = Layout { group_by: vec![Factor::Source], ..Layout::default() };
    let columns = evidence.compare(&filter, &layout).ok()?.columns;
    columns.into_iter().map(|summary| summary.column).find(|column| column.key == key).map(|column| column.title)
}
