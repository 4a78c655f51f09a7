//! A setup: the conditions and the tags of a result, which is everything that a comparison can vary but the test.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use benchfleet_proto::facts::Link;
use benchfleet_proto::names::Pairs;
use benchfleet_proto::result::TestResult;
use serde::{Deserialize, Serialize};

use crate::ceiling::link_in;
use crate::factor::{CONDITION_COUNT, CONDITIONS, Role};
use crate::hash::{GroupHash, stable_hash};
use crate::{Ceiling, Factor};

/// A machine, a drive or an enclosure. Two drives of one model share a name, so only `id` says which it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Named {
    /// Its id in the fleet or, where it has none, its name again.
    pub id: String,
    pub name: String,
}

impl Named {
    pub fn new(id: Option<impl fmt::Display>, name: Option<String>) -> Option<Self> {
        let name = name?;
        Some(Self { id: id.map_or_else(|| name.clone(), |id| id.to_string()), name })
    }

    pub fn plain(name: Option<String>) -> Option<Self> {
        Self::new(None::<&str>, name)
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Value {
    /// The name, and after it the id if that is another text. A fleet has tens of thousands of setups.
    text: Box<str>,
    name_length: usize,
    hash: GroupHash,
}

impl Value {
    fn new(Named { id, name }: Named) -> Self {
        let (name_length, hash) = (name.len(), GroupHash::of(&id));
        Self { text: if id == name { name } else { name + &id }.into(), name_length, hash }
    }

    fn name(&self) -> &str {
        &self.text[..self.name_length]
    }

    fn id(&self) -> &str {
        if self.text.len() > self.name_length { &self.text[self.name_length..] } else { &self.text }
    }
}

/// The hashes come first, since most of what reads a setup reads only those.
#[derive(Debug, Clone, PartialEq)]
#[repr(C)]
pub struct Setup {
    /// Equal for setups that no factor tells apart.
    pub(crate) key: GroupHash,
    /// The same over upgrades of kernel, firmware and agent.
    pub(crate) lineage: GroupHash,
    /// Of the machine, the drive and the interface.
    pub(crate) place: [GroupHash; 3],
    /// Of all that a sentence could say of it, names included.
    pub(crate) content: GroupHash,
    tags_hash: GroupHash,
    pub(crate) history_key: i64,
    values: [Option<Value>; CONDITION_COUNT],
    pub(crate) tags: Pairs,
    /// The interface as the agent saw it, or else as its text says.
    pub(crate) link: Option<Arc<Link>>,
    pub(crate) ceiling: Option<Ceiling>,
}

impl Setup {
    /// `value_of` is asked for each condition.
    pub fn new(
        mut value_of: impl FnMut(&'static Factor) -> Option<Named>,
        tags: Pairs,
        link: Option<Arc<Link>>,
    ) -> Self {
        let values = std::array::from_fn(|index| value_of(&CONDITIONS[index].factor).map(Value::new));
        let with_roles = || CONDITIONS.iter().map(|condition| condition.role).zip(&values);
        let hash = |(_, value): (Role, &Option<Value>)| value.as_ref().map(|value| value.hash);
        let tags_hash = GroupHash::of(&tags);
        let place_ids = with_roles().filter(|(role, _)| *role == Role::Place);
        let place_ids: Vec<&str> = place_ids.map(|(_, value)| value.as_ref().map_or("", Value::id)).collect();
        let mut setup = Self {
            key: with_roles().map(hash).fold(tags_hash, GroupHash::and),
            lineage: with_roles().filter(|(role, _)| *role != Role::Upgrade).map(hash).fold(tags_hash, GroupHash::and),
            place: Default::default(),
            content: values.iter().map(|value| value.as_ref().map(|value| &value.text)).fold(tags_hash, GroupHash::and),
            tags_hash,
            history_key: stable_hash(&place_ids.join("\n")),
            values,
            tags,
            link: None,
            ceiling: None,
        };
        setup.place = [Factor::Machine, Factor::Drive, Factor::Interface].map(|factor| setup.hash(&factor));
        setup.link = link.or_else(|| link_in(setup.text(&Factor::Interface)?).map(Arc::new));
        setup.ceiling = setup.link.as_deref().and_then(Ceiling::of);
        setup.content = setup.content.and(setup.link.as_ref().map(|link| link.shortfalls()));
        setup
    }

    pub fn of(result: &TestResult) -> Self {
        let mut recorded = Factor::recorded(result).map(|(_, _, value)| value);
        let value_of = |factor: &Factor| {
            let value = recorded.next().flatten();
            match factor {
                Factor::Machine => Named::new(result.machine_id, value),
                Factor::Drive => Named::new(result.drive_id, value),
                Factor::Enclosure => Named::new(value.as_ref(), result.enclosure.clone().or(value.clone())),
                _ => Named::plain(value),
            }
        };
        let link = result.conditions.drive.as_ref().and_then(|drive| drive.link.clone());
        Self::new(value_of, result.tags.clone(), link.map(Arc::new))
    }

    fn value(&self, factor: &Factor) -> Option<&Value> {
        self.values[factor.index()?].as_ref()
    }

    /// A condition's or a tag's value, as it is shown.
    pub fn text(&self, factor: &Factor) -> Option<&str> {
        match factor {
            Factor::Tag(key) => self.tags.get(key).map(String::as_str),
            _ => self.value(factor).map(Value::name),
        }
    }

    pub(crate) fn name(&self, factor: &Factor) -> Option<Cow<'_, str>> {
        if *factor != Factor::Tags {
            return self.text(factor).map(Cow::Borrowed);
        }
        let pairs: Vec<String> = self.tags.iter().map(|(key, value)| format!("{key}={value}")).collect();
        (!pairs.is_empty()).then(|| pairs.join(" ").into())
    }

    /// A factor's value, as it is told from others.
    pub(crate) fn identity(&self, factor: &Factor) -> Option<Cow<'_, str>> {
        self.value(factor).map(|value| value.id().into()).or_else(|| self.name(factor))
    }

    pub(crate) fn name_and_id(&self, factor: &Factor) -> Option<[&str; 2]> {
        self.value(factor).map(|value| [value.name(), value.id()]).or_else(|| Some([self.text(factor)?; 2]))
    }

    pub(crate) fn named(&self, factor: &Factor) -> Option<Named> {
        Some(Named { id: self.identity(factor)?.into_owned(), name: self.name(factor)?.into_owned() })
    }

    /// Equal for setups that agree on the factor.
    pub(crate) fn hash(&self, factor: &Factor) -> GroupHash {
        match factor {
            Factor::Tags => self.tags_hash,
            Factor::Tag(key) => GroupHash::of(self.tags.get(key)),
            _ => self.value(factor).map(|value| value.hash).unwrap_or_default(),
        }
    }

    pub(crate) fn has(&self, factor: &Factor) -> bool {
        if *factor == Factor::Tags { !self.tags.is_empty() } else { self.text(factor).is_some() }
    }

    pub(crate) fn agrees(&self, other: &Self, factor: &Factor) -> bool {
        self.hash(factor) == other.hash(factor)
    }

    pub fn tag_keys(&self) -> impl Iterator<Item = &str> {
        self.tags.keys().map(String::as_str)
    }

    /// In the order of `Factor`. What is known on only one side differs too.
    pub(crate) fn all_differences(&self, other: &Self) -> BTreeSet<Factor> {
        let hash = |value: &Option<Value>| value.as_ref().map(|value| value.hash);
        let differing = (0..CONDITION_COUNT).filter(|index| hash(&self.values[*index]) != hash(&other.values[*index]));
        let mut factors: BTreeSet<Factor> = differing.map(|index| CONDITIONS[index].factor.clone()).collect();
        if self.tags_hash != other.tags_hash {
            let keys = self.tags.keys().chain(other.tags.keys());
            factors.extend(keys.filter(|key| self.tags.get(*key) != other.tags.get(*key)).cloned().map(Factor::Tag));
        }
        factors
    }

    /// Without those that only come with another, as firmware does with a drive.
    pub(crate) fn differences(&self, other: &Self) -> BTreeSet<Factor> {
        let mut factors = self.all_differences(other);
        let wholes = |factor: &Factor| factor.condition().map_or(&[][..], |condition| condition.comes_with);
        factors.retain(|factor| wholes(factor).iter().all(|whole| self.agrees(other, whole)));
        factors
    }
}
