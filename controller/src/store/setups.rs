//! Setups: everything that a comparison can vary but the test, stored once for all results that share it.

use benchfleet_analysis::{Named, Setup};
use benchfleet_proto::facts::DriveFacts;
use benchfleet_proto::ids::{DriveId, MachineId, SightingId};
use benchfleet_proto::names::Pairs;
use benchfleet_proto::result::TestResult;

use super::db::{Db, Record, Row, column, insert_new, sql};
use super::field::{ContentId, json};
use crate::problem::Result;

pub(super) struct NewSetup {
    pub(super) id: ContentId,
    record: Record<'static>,
    tags: Pairs,
}

impl NewSetup {
    pub(super) fn of(result: &TestResult, sighting: Option<SightingId>) -> Self {
        let setup = Setup::of(result);
        let mut record = vec![
            column("machine_id", result.machine_id),
            column("sighting_id", sighting),
            column("enclosure_key", result.conditions.drive.as_ref().and_then(DriveFacts::enclosure_key)),
            column("target", result.target.as_deref()),
            column("interface", setup.interface),
            column("os", setup.os),
            column("kernel", setup.kernel),
            column("cpu", setup.cpu),
            column("chipset", setup.chipset),
            column("filesystem", setup.filesystem),
            column("firmware", setup.firmware),
            column("source", setup.source),
            column("tags", json(&setup.tags)),
        ];
        // Nothing depends on this staying the same: the analysis takes equal setups for one, whatever their ids.
        let id = ContentId::of(&json(&record));
        record.push(column("id", id));
        Self { id, record, tags: setup.tags }
    }
}

/// Passes over those that exist.
pub(super) async fn insert(db: &mut Db, setups: Vec<NewSetup>) -> Result<()> {
    let (mut records, mut tags) = (Vec::new(), Vec::new());
    for setup in setups {
        for (name, value) in setup.tags {
            tags.push(vec![column("name", name), column("value", value), column("setup_id", setup.id)]);
        }
        records.push(setup.record);
    }
    insert_new(db, "setups", records).await?;
    insert_new(db, "setup_tags", tags).await
}

/// A filter's text as the setups spell it in that column, if it differs only in letter case.
pub(crate) async fn spelling(db: &mut Db, column: &'static str, typed: Option<&str>) -> Result<Option<String>> {
    let Some(typed) = typed.map(str::trim) else { return Ok(None) };
    for condition in [format!("{column} = ?"), format!("LOWER({column}) = LOWER(?)")] {
        let query = sql(&format!("SELECT {column} FROM setups WHERE {condition} LIMIT 1")).bind(typed);
        if let Some(known) = query.first(db, |row| row.get(column)).await? {
            return Ok(Some(known));
        }
    }
    Ok(Some(typed.to_owned()))
}

const WITH_NAMES: &str = "
    SELECT u.*, m.name AS machine_name, s.drive_id, s.facts, COALESCE(d.nickname, d.name) AS drive_name,
        COALESCE(e.name, u.enclosure_key) AS enclosure_name
    FROM setups u
    LEFT JOIN machines m ON m.id = u.machine_id
    LEFT JOIN sightings s ON s.id = u.sighting_id
    LEFT JOIN drives d ON d.id = s.drive_id
    LEFT JOIN enclosures e ON e.enclosure_key = u.enclosure_key";

/// With today's names.
pub(crate) async fn by_ids(db: &mut Db, ids: &[ContentId]) -> Result<Vec<(ContentId, Setup)>> {
    let query = sql(WITH_NAMES).push("WHERE u.id").among(ids.iter().copied());
    query.all(db, |row| Ok((row.get("id")?, read(row)?))).await
}

fn read(row: &Row) -> Result<Setup> {
    let facts: Option<DriveFacts> = row.json("facts")?;
    Ok(Setup {
        machine: Named::new(row.get::<Option<MachineId>>("machine_id")?, row.get("machine_name")?),
        drive: Named::new(row.get::<Option<DriveId>>("drive_id")?, row.get("drive_name")?),
        interface: row.get("interface")?,
        enclosure: Named::new(row.get::<Option<String>>("enclosure_key")?, row.get("enclosure_name")?),
        os: row.get("os")?,
        kernel: row.get("kernel")?,
        cpu: row.get("cpu")?,
        chipset: row.get("chipset")?,
        filesystem: row.get("filesystem")?,
        firmware: row.get("firmware")?,
        source: row.get("source")?,
        tags: row.json("tags")?,
        link: facts.and_then(|facts| facts.link).map(Box::new),
    })
}
