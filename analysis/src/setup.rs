//! A setup: everything that a comparison can vary but the test.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use benchfleet_proto::facts::{DriveFacts, Link};
use benchfleet_proto::names::Pairs;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::secret::Digest;
use serde::{Deserialize, Serialize};

use crate::Factor;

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

    pub(crate) fn answers_to(&self, id_or_name: &str) -> bool {
        self.id.eq_ignore_ascii_case(id_or_name) || self.name.eq_ignore_ascii_case(id_or_name)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Setup {
    pub machine: Option<Named>,
    pub drive: Option<Named>,
    pub interface: Option<String>,
    pub enclosure: Option<Named>,
    pub os: Option<String>,
    pub kernel: Option<String>,
    pub cpu: Option<String>,
    pub chipset: Option<String>,
    pub filesystem: Option<String>,
    pub firmware: Option<String>,
    pub source: String,
    pub tags: Pairs,
    /// The interface as facts. An imported result has only its text.
    pub link: Option<Box<Link>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetupKey([u8; 32]);

/// A machine, a drive and an interface, by their identities.
pub(crate) type Place<'a> = [Option<&'a str>; 3];

impl Setup {
    pub fn of(result: &TestResult) -> Self {
        let conditions = &result.conditions;
        let drive = conditions.drive.as_ref();
        let enclosure_key = drive.and_then(DriveFacts::enclosure_key);
        Self {
            machine: Named::new(result.machine_id, result.machine.clone()),
            drive: Named::new(result.drive_id, result.drive.clone()),
            interface: result.interface.clone(),
            enclosure: Named::new(enclosure_key.as_ref(), result.enclosure.clone().or(enclosure_key.clone())),
            os: conditions.machine.os.clone(),
            kernel: conditions.machine.kernel.clone(),
            cpu: conditions.machine.cpu.clone(),
            chipset: conditions.machine.chipset.clone(),
            filesystem: conditions.volume.as_ref().and_then(|volume| volume.filesystem.clone()),
            firmware: drive.and_then(|drive| drive.firmware.clone()),
            source: result.source.clone(),
            tags: result.tags.clone(),
            link: drive.and_then(|drive| drive.link.clone()).map(Box::new),
        }
    }

    /// A factor's value, as it is shown.
    pub(crate) fn name(&self, factor: &Factor) -> Option<Cow<'_, str>> {
        let text = match factor {
            Factor::Machine => &self.machine.as_ref()?.name,
            Factor::Drive => &self.drive.as_ref()?.name,
            Factor::Interface => self.interface.as_ref()?,
            Factor::Enclosure => &self.enclosure.as_ref()?.name,
            Factor::Os => self.os.as_ref()?,
            Factor::Kernel => self.kernel.as_ref()?,
            Factor::Cpu => self.cpu.as_ref()?,
            Factor::Chipset => self.chipset.as_ref()?,
            Factor::Filesystem => self.filesystem.as_ref()?,
            Factor::Firmware => self.firmware.as_ref()?,
            Factor::Source => &self.source,
            Factor::Tag(key) => self.tags.get(key)?,
            Factor::Tags => return self.tags_in_words().map(Cow::Owned),
            Factor::Parameter(_) | Factor::Time | Factor::Limit => return None,
        };
        Some(Cow::Borrowed(text))
    }

    /// Its name, made to stand alone: a tag's is `KEY=VALUE`.
    pub(crate) fn label(&self, factor: &Factor) -> Option<String> {
        let name = self.name(factor)?;
        Some(if let Factor::Tag(key) = factor { format!("{key}={name}") } else { name.into_owned() })
    }

    /// A factor's value, as it is told from others.
    pub(crate) fn identity(&self, factor: &Factor) -> Option<Cow<'_, str>> {
        match factor {
            Factor::Machine => Some(Cow::Borrowed(&self.machine.as_ref()?.id)),
            Factor::Drive => Some(Cow::Borrowed(&self.drive.as_ref()?.id)),
            Factor::Enclosure => Some(Cow::Borrowed(&self.enclosure.as_ref()?.id)),
            _ => self.name(factor),
        }
    }

    /// Equal for setups that no factor tells apart.
    pub fn key(&self) -> SetupKey {
        let identities = Factor::OF_SETUP.map(|factor| self.identity(&factor));
        SetupKey(Digest::of(format!("{identities:?}{:?}", self.tags).as_bytes()).0)
    }

    fn tags_in_words(&self) -> Option<String> {
        let pairs: Vec<String> = self.tags.iter().map(|(key, value)| format!("{key}={value}")).collect();
        (!pairs.is_empty()).then(|| pairs.join(" "))
    }

    pub(crate) fn place(&self) -> Place<'_> {
        let [machine, drive] = [&self.machine, &self.drive].map(|named| named.as_ref().map(|named| named.id.as_str()));
        [machine, drive, self.interface.as_deref()]
    }

    pub(crate) fn agrees(&self, other: &Self, factor: &Factor) -> bool {
        self.identity(factor) == other.identity(factor)
    }

    /// In the order of `Factor`. What is known on only one side differs too.
    pub(crate) fn differences(&self, other: &Self) -> BTreeSet<Factor> {
        let tags = self.tags.keys().chain(other.tags.keys()).map(|key| Factor::Tag(key.clone()));
        let mut factors: BTreeSet<Factor> =
            Factor::OF_SETUP.into_iter().chain(tags).filter(|factor| !self.agrees(other, factor)).collect();
        // Firmware is a part of a drive, and an enclosure of an interface: neither is a second difference.
        if factors.contains(&Factor::Drive) {
            factors.remove(&Factor::Firmware);
        }
        if factors.contains(&Factor::Interface) {
            factors.remove(&Factor::Enclosure);
        }
        factors
    }
}
