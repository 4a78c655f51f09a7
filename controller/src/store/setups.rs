//! Setups: everything that a comparison can vary but the test, stored once for all results that share it.

use benchfleet_proto::ids::{MachineId, SightingId};
use benchfleet_proto::names::Pairs;
use benchfleet_proto::result::TestResult;
use serde::Serialize;

use super::db::{Db, Record, Row, column, insert_new};
use super::field::{ContentId, json};
use crate::problem::Result;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Setup {
    pub(crate) machine: Option<MachineId>,
    pub(crate) sighting: Option<SightingId>,
    pub(crate) interface: Option<String>,
    pub(crate) enclosure_key: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) os: Option<String>,
    pub(crate) kernel: Option<String>,
    pub(crate) cpu: Option<String>,
    pub(crate) chipset: Option<String>,
    pub(crate) filesystem: Option<String>,
    pub(crate) firmware: Option<String>,
    pub(crate) source: String,
    pub(crate) tags: Pairs,
}

impl Setup {
    pub(crate) fn of(result: &TestResult, sighting: Option<SightingId>) -> Self {
        let conditions = &result.conditions;
        let drive = conditions.drive.as_ref();
        Self {
            machine: result.machine_id,
            sighting,
            interface: result.interface.clone(),
            enclosure_key: drive.and_then(|drive| drive.enclosure_key()),
            target: result.target.clone(),
            os: conditions.machine.os.clone(),
            kernel: conditions.machine.kernel.clone(),
            cpu: conditions.machine.cpu.clone(),
            chipset: conditions.machine.chipset.clone(),
            filesystem: conditions.volume.as_ref().and_then(|volume| volume.filesystem.clone()),
            firmware: drive.and_then(|drive| drive.firmware.clone()),
            source: result.source.clone(),
            tags: result.tags.clone(),
        }
    }

    pub(crate) fn id(&self) -> ContentId {
        ContentId::of(&json(self))
    }

    pub(super) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            machine: row.get("machine_id")?,
            sighting: row.get("sighting_id")?,
            interface: row.get("interface")?,
            enclosure_key: row.get("enclosure_key")?,
            target: row.get("target")?,
            os: row.get("os")?,
            kernel: row.get("kernel")?,
            cpu: row.get("cpu")?,
            chipset: row.get("chipset")?,
            filesystem: row.get("filesystem")?,
            firmware: row.get("firmware")?,
            source: row.get("source")?,
            tags: row.json("tags")?,
        })
    }

    fn record(&self, id: ContentId) -> Record<'static> {
        vec![
            column("id", id),
            column("machine_id", self.machine),
            column("sighting_id", self.sighting),
            column("interface", self.interface.as_deref()),
            column("enclosure_key", self.enclosure_key.as_deref()),
            column("target", self.target.as_deref()),
            column("os", self.os.as_deref()),
            column("kernel", self.kernel.as_deref()),
            column("cpu", self.cpu.as_deref()),
            column("chipset", self.chipset.as_deref()),
            column("filesystem", self.filesystem.as_deref()),
            column("firmware", self.firmware.as_deref()),
            column("source", self.source.as_str()),
            column("tags", json(&self.tags)),
        ]
    }
}

/// Passes over those that exist.
pub(super) async fn insert(db: &mut Db, setups: Vec<(ContentId, Setup)>) -> Result<()> {
    let mut tags = Vec::new();
    for (id, setup) in &setups {
        for (name, value) in &setup.tags {
            tags.push(vec![column("name", name.as_str()), column("value", value.as_str()), column("setup_id", *id)]);
        }
    }
    insert_new(db, "setups", setups.iter().map(|(id, setup)| setup.record(*id)).collect()).await?;
    insert_new(db, "setup_tags", tags).await
}
