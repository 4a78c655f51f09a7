//! Storing results. A measurement never changes; its tags, note and exclusion can.

use std::collections::{BTreeMap, HashSet};

use benchfleet_proto::facts::Conditions;
use benchfleet_proto::ids::{DriveId, ImportId, JobId, ResultId, SightingId};
use benchfleet_proto::measurement::{Measurement, Scalar, Status, WarningCode};
use benchfleet_proto::names::Pairs;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::test::Test;
use benchfleet_proto::time::Timestamp;

use super::changes::{self, Change};
use super::db::{Db, Record, Row, Sql, column, insert_new, insertions, sql};
use super::field::{ContentId, json};
use super::setups::{self, Setup};
use crate::problem::Result;

/// The result's `machine_id`, `campaign_id` and `job_id` are stored. Its names come from what those lead to.
pub(crate) struct NewResult {
    pub(crate) result: TestResult,
    pub(crate) sighting: Option<SightingId>,
    /// For a job's result: its test's index, and the attempt.
    pub(crate) slot: Option<(u32, u32)>,
}

/// A measurement as it is stored. Making it is most of the work of storing a result, and needs no transaction.
pub(crate) struct Packed {
    columns: Record<'static>,
    series: Option<String>,
}

impl Packed {
    /// Leaves the result with an empty measurement.
    pub(crate) fn take_from(result: &mut TestResult) -> Self {
        let series = std::mem::take(&mut result.measurement.series);
        let (headline, measurement) = (result.headline(), &result.measurement);
        let columns = vec![
            column("status", measurement.status.to_string()),
            column("value", headline.map(|metric| metric.value)),
            column("low", headline.and_then(|metric| metric.low)),
            column("high", headline.and_then(|metric| metric.high)),
            column("cached", measurement.warning(WarningCode::Cached).is_some()),
            column("cpu_bound", measurement.warning(WarningCode::CpuBound).is_some()),
            column("bytes_written", measurement.details.get("bytes_written").and_then(Scalar::as_count)),
            column("measurement", json(measurement)),
        ];
        result.measurement = Measurement::default();
        Self { columns, series: (!series.is_empty()).then(|| json(&series)) }
    }
}

/// The rows that a batch of results needs, with what they have in common only once.
#[derive(Default)]
struct Batch {
    tests: BTreeMap<ContentId, Record<'static>>,
    setups: BTreeMap<ContentId, Setup>,
    snapshots: BTreeMap<ContentId, String>,
    results: Vec<Record<'static>>,
    series: Vec<(ResultId, String)>,
    import: Option<ImportId>,
    /// Results that follow each other mostly share these, and comparing is quicker than hashing.
    last_setup: Option<ContentId>,
    last_snapshot: Option<(Conditions, ContentId)>,
}

impl Batch {
    fn add(&mut self, new: NewResult, packed: Packed, now: Timestamp) {
        let NewResult { mut result, sighting, slot } = new;
        self.series.extend(packed.series.map(|series| (result.id, series)));
        let free_bytes = result.conditions.volume.as_mut().and_then(|volume| volume.free_bytes.take());
        let temperature = result.conditions.drive.as_mut().and_then(|drive| drive.temperature_celsius.take());
        let mut record = vec![
            column("test_id", self.add_test(&result.test)),
            column("setup_id", self.add_setup(Setup::of(&result, sighting))),
            column("snapshot_id", self.add_snapshot(std::mem::take(&mut result.conditions))),
            column("import_id", self.import),
            column("test_index", slot.map(|(index, _)| index)),
            column("attempt", slot.map(|(_, attempt)| attempt)),
            column("placed_at", result.started_at.unwrap_or(now)),
            column("free_bytes", free_bytes.map(|bytes| bytes.0)),
            column("temperature", temperature),
        ];
        record.extend(own_columns(&result).into_iter().chain(packed.columns));
        self.results.push(record);
    }

    fn add_test(&mut self, test: &Test) -> ContentId {
        let id = test_id(test);
        self.tests.entry(id).or_insert_with(|| {
            let (kind, key) = (test.kind.as_str(), test.key());
            vec![column("id", id), column("kind", kind), column("rank_key", key), column("document", json(test))]
        });
        id
    }

    fn add_setup(&mut self, setup: Setup) -> ContentId {
        if let Some(id) = self.last_setup.filter(|id| self.setups.get(id) == Some(&setup)) {
            return id;
        }
        let id = setup.id();
        self.setups.insert(id, setup);
        *self.last_setup.insert(id)
    }

    fn add_snapshot(&mut self, conditions: Conditions) -> ContentId {
        if let Some((_, id)) = self.last_snapshot.as_ref().filter(|(last, _)| *last == conditions) {
            return *id;
        }
        let document = json(&conditions);
        let id = ContentId::of(&document);
        self.snapshots.insert(id, document);
        self.last_snapshot = Some((conditions, id));
        id
    }
}

pub(crate) fn test_id(test: &Test) -> ContentId {
    ContentId::of(&json(test))
}

fn own_columns(result: &TestResult) -> Record<'static> {
    vec![
        column("id", result.id),
        column("campaign_id", result.campaign_id),
        column("job_id", result.job_id),
        column("started_at", result.started_at),
        column("finished_at", result.finished_at),
        column("excluded", result.excluded),
        column("note", result.note.as_deref()),
    ]
}

/// Stores those that are not stored yet, and returns their ids.
pub(crate) async fn insert_packed(db: &mut Db, results: Vec<(NewResult, Packed)>) -> Result<HashSet<ResultId>> {
    save(db, results, None, Timestamp::now()).await
}

/// Returns how many were not stored yet.
pub(crate) async fn insert_imported(
    db: &mut Db,
    results: Vec<NewResult>,
    import: ImportId,
    now: Timestamp,
) -> Result<usize> {
    let pack = |mut new: NewResult| {
        let packed = Packed::take_from(&mut new.result);
        (new, packed)
    };
    Ok(save(db, results.into_iter().map(pack).collect(), Some(import), now).await?.len())
}

pub(crate) async fn not_stored(db: &mut Db, mut results: Vec<TestResult>) -> Result<Vec<TestResult>> {
    let query = sql("SELECT id FROM results WHERE id").among(results.iter().map(|result| result.id));
    let stored: HashSet<ResultId> = query.all(db, |row| row.get("id")).await?.into_iter().collect();
    results.retain(|result| !stored.contains(&result.id));
    Ok(results)
}

async fn save(
    db: &mut Db,
    results: Vec<(NewResult, Packed)>,
    import: Option<ImportId>,
    now: Timestamp,
) -> Result<HashSet<ResultId>> {
    let mut batch = Batch { import, ..Batch::default() };
    for (result, packed) in results {
        batch.add(result, packed, now);
    }
    insert_new(db, "tests", batch.tests.into_values().collect()).await?;
    let new_setups = absent(db, "setups", batch.setups).await?;
    setups::insert(db, new_setups).await?;
    let snapshots = absent(db, "snapshots", batch.snapshots).await?.into_iter();
    insert_new(db, "snapshots", snapshots.map(|(id, text)| vec![column("id", id), column("document", text)]).collect())
        .await?;

    let mut stored = HashSet::new();
    for statement in insertions("results", batch.results) {
        stored.extend(changing(db, statement).await?);
    }
    let series = batch.series.into_iter().filter(|(id, _)| stored.contains(id));
    insert_new(
        db,
        "series",
        series.map(|(id, text)| vec![column("result_id", id), column("document", text)]).collect(),
    )
    .await?;
    Ok(stored)
}

/// Runs a statement that adds, changes or deletes results, tells the analysis of it, and returns their ids.
pub(super) async fn changing(db: &mut Db, statement: Sql) -> Result<Vec<ResultId>> {
    let read = |row: &Row| Ok((row.get("id")?, row.get("setup_id")?, row.get("placed_at")?));
    let rows: Vec<(ResultId, ContentId, Timestamp)> =
        statement.push("RETURNING id, setup_id, placed_at").all(db, read).await?;
    let mut earliest = BTreeMap::new();
    for (_, setup, at) in &rows {
        earliest.entry(*setup).and_modify(|since: &mut Timestamp| *since = *at.min(since)).or_insert(*at);
    }
    if !earliest.is_empty() {
        changes::note(db, &Change::Results(earliest.into_iter().collect())).await?;
    }
    Ok(rows.into_iter().map(|(id, ..)| id).collect())
}

/// Most of these rows exist already, and asking is cheaper than sending them.
async fn absent<T>(db: &mut Db, table: &str, mut rows: BTreeMap<ContentId, T>) -> Result<Vec<(ContentId, T)>> {
    let ids: Vec<ContentId> = rows.keys().copied().collect();
    for some in ids.chunks(1_024) {
        let query = sql(&format!("SELECT id FROM {table} WHERE id")).among(some.iter().copied());
        for id in query.all(db, |row| row.get::<ContentId>("id")).await? {
            rows.remove(&id);
        }
    }
    Ok(rows.into_iter().collect())
}

/// The index and the status of each of a job's results.
pub(crate) async fn statuses(db: &mut Db, job: JobId) -> Result<Vec<(u32, Status)>> {
    let query = sql("SELECT test_index, status FROM results WHERE job_id = ? AND test_index IS NOT NULL").bind(job);
    query.all(db, |row| Ok((row.get("test_index")?, row.word("status")?))).await
}

/// Moves a result to the setup that differs from its own only in the tags.
pub(crate) async fn retag(db: &mut Db, id: ResultId, tags: Pairs) -> Result<()> {
    let query = sql("SELECT u.* FROM results r JOIN setups u ON u.id = r.setup_id WHERE r.id = ?").bind(id);
    let Some((former_id, before)) = query.first(db, |row| Ok((row.get("id")?, Setup::read(row)?))).await? else {
        return Ok(());
    };
    let setup = Setup { tags, ..before };
    let setup_id = setup.id();
    setups::insert(db, vec![(setup_id, setup)]).await?;
    changes::note(db, &Change::Results(vec![(former_id, Timestamp::EPOCH)])).await?;
    changing(db, sql("UPDATE results SET setup_id = ? WHERE id = ?").bind(setup_id).bind(id)).await.map(drop)
}

pub(crate) async fn annotate(db: &mut Db, id: ResultId, note: Option<&str>, excluded: bool) -> Result<()> {
    let statement = sql("UPDATE results SET note = ?, excluded = ? WHERE id = ?").bind(note).bind(excluded).bind(id);
    changing(db, statement).await.map(drop)
}

/// What each of these tests wrote on each drive, among the fleet's latest results. Later ones come last.
pub(crate) async fn recent_writes(db: &mut Db, tests: &[ContentId]) -> Result<Vec<(DriveId, ContentId, u64)>> {
    let latest =
        "SELECT setup_id, test_id, status, bytes_written, placed_at FROM results ORDER BY placed_at DESC LIMIT 20000";
    let query = sql(&format!("SELECT s.drive_id, r.test_id, r.bytes_written FROM ({latest}) r"))
        .push("JOIN setups u ON u.id = r.setup_id JOIN sightings s ON s.id = u.sighting_id")
        .push("WHERE r.status = 'ok' AND r.bytes_written IS NOT NULL AND r.test_id")
        .among(tests.iter().copied())
        .push("ORDER BY r.placed_at");
    query.all(db, |row| Ok((row.get("drive_id")?, row.get("test_id")?, row.get("bytes_written")?))).await
}
