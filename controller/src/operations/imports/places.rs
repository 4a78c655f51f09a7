//! Finds or makes the machine and the drive of each imported result.

use std::collections::{HashMap, HashSet};

use benchfleet_proto::facts::DriveFacts;
use benchfleet_proto::ids::{DriveId, MachineId, SightingId};
use benchfleet_proto::limits::NAME_CHARS;
use benchfleet_proto::names::one_line;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;

use crate::fleet::recognition;
use crate::model::{Certainty, MachineState};
use crate::problem::Result;
use crate::store::Db;
use crate::store::drives::{self, DriveRow};
use crate::store::imports::NAMED_IN_IMPORT;
use crate::store::machines::{self, name_key};
use crate::store::new_results::NewResult;
use crate::store::sightings::{self, NewSighting};

/// What exists, kept in memory for one import, so that a million rows don't each ask the database.
pub(super) struct Places {
    now: Timestamp,
    machines: HashMap<String, MachineId>,
    drives: HashSet<DriveId>,
    /// By each name and nickname. `None` if several drives have it.
    drives_by_name: HashMap<String, Option<DriveId>>,
    /// Where earlier imports' readings belong now, after any merge.
    drives_by_reading: HashMap<String, DriveId>,
    sightings: HashSet<SightingId>,
    named_enclosures: HashSet<String>,
    /// The results of one row all have the same.
    last: Option<(Option<MachineId>, DriveFacts, SightingId)>,
}

impl Places {
    pub(super) async fn load(db: &mut Db, now: Timestamp) -> Result<Self> {
        let mut places = Self {
            now,
            machines: HashMap::new(),
            drives: HashSet::new(),
            drives_by_name: HashMap::new(),
            drives_by_reading: HashMap::new(),
            sightings: HashSet::new(),
            named_enclosures: drives::named_enclosures(db).await?.into_iter().collect(),
            last: None,
        };
        drives::all(db).await?.iter().for_each(|drive| places.remember(drive));
        for (id, fingerprint, drive) in sightings::all_briefly(db).await? {
            places.sightings.insert(id);
            places.drives_by_reading.insert(fingerprint, drive);
        }
        Ok(places)
    }

    fn remember(&mut self, drive: &DriveRow) {
        self.drives.insert(drive.id);
        for name in [&drive.name].into_iter().chain(&drive.nickname) {
            let holder = self.drives_by_name.entry(name_key(name)).or_insert(Some(drive.id));
            *holder = holder.filter(|holder| *holder == drive.id);
        }
    }

    pub(super) async fn place(&mut self, db: &mut Db, results: &mut [NewResult]) -> Result<()> {
        let mut unsaved = Vec::new();
        for NewResult { result, sighting, .. } in results {
            result.machine_id = self.machine(db, result).await?;
            *sighting = self.sighting(db, result, &mut unsaved).await?;
            self.name_enclosure(db, result).await?;
        }
        let sightings = unsaved.iter().map(|(machine, facts, drive)| NewSighting {
            machine: *machine,
            facts,
            drive: *drive,
            certainty: Certainty::Confirmed,
            reason: NAMED_IN_IMPORT,
            seen_at: self.now,
        });
        sightings::insert_all(db, &sightings.collect::<Vec<_>>()).await
    }

    /// By the id that an export gives it, or else by its name.
    async fn machine(&mut self, db: &mut Db, result: &TestResult) -> Result<Option<MachineId>> {
        let Some(name) = &result.machine else { return Ok(None) };
        if let Some(id) = self.machines.get(name) {
            return Ok(Some(*id));
        }
        let wanted = result.machine_id.unwrap_or_else(MachineId::generate);
        machines::insert(db, wanted, name, MachineState::Imported, &result.conditions.machine).await?;
        let id = match machines::by_id(db, wanted).await? {
            Some(_) => wanted,
            None => machines::by_name(db, name).await?.map_or(wanted, |namesake| namesake.id),
        };
        self.machines.insert(name.clone(), id);
        Ok(Some(id))
    }

    async fn sighting(
        &mut self,
        db: &mut Db,
        result: &TestResult,
        unsaved: &mut Vec<(Option<MachineId>, DriveFacts, DriveId)>,
    ) -> Result<Option<SightingId>> {
        let Some(name) = &result.drive else { return Ok(None) };
        let named_only = DriveFacts { model: Some(name.clone()), ..DriveFacts::default() };
        let (machine, facts) = (result.machine_id, result.conditions.drive.as_ref().unwrap_or(&named_only));
        if let Some((last_machine, last_facts, id)) = &self.last
            && (*last_machine, last_facts) == (machine, facts)
        {
            return Ok(Some(*id));
        }
        let id = sightings::id_for(machine, facts);
        if self.sightings.insert(id) {
            if result.drive_id.is_none() && !facts.ids.is_empty() {
                recognition::recognise(db, machine, facts, &HashSet::new(), self.now).await?;
            } else {
                let drive = result.drive_id.unwrap_or_else(|| self.drive_without_ids(machine, name, facts));
                self.make_drive(db, drive, name, facts).await?;
                unsaved.push((machine, facts.clone(), drive));
            }
        }
        self.last = Some((machine, facts.clone(), id));
        Ok(Some(id))
    }

    fn drive_without_ids(&self, machine: Option<MachineId>, name: &str, facts: &DriveFacts) -> DriveId {
        if facts.model.is_none() {
            // A device's name, such as /dev/sda, means one drive only on one machine.
            return DriveId::derive(&format!("{machine:?} {name}"));
        }
        let by_name = self.drives_by_name.get(&name_key(name)).copied().flatten();
        let by_reading = || self.drives_by_reading.get(&facts.fingerprint()).copied();
        by_name.or_else(by_reading).unwrap_or_else(|| DriveId::derive(&name_key(name)))
    }

    /// Does nothing if it exists. An export calls a drive by its nickname.
    async fn make_drive(&mut self, db: &mut Db, id: DriveId, called: &str, facts: &DriveFacts) -> Result<()> {
        if self.drives.contains(&id) {
            return Ok(());
        }
        let name = one_line(&facts.name(), NAME_CHARS);
        let nickname = (name != called).then(|| called.to_owned());
        let drive = DriveRow { id, name, nickname, serial: facts.serial.clone() };
        self.remember(&drive);
        drives::save(db, &drive).await
    }

    async fn name_enclosure(&mut self, db: &mut Db, result: &TestResult) -> Result<()> {
        if let Some(name) = &result.enclosure
            && let Some(key) = result.conditions.drive.as_ref().and_then(DriveFacts::enclosure_key)
            && self.named_enclosures.insert(key.clone())
        {
            drives::name_enclosure(db, &key, Some(&one_line(name, NAME_CHARS))).await?;
        }
        Ok(())
    }
}
