//! Reading results back, whole, with the names that their machines and drives have now.

use benchfleet_proto::facts::Conditions;
use benchfleet_proto::ids::{CampaignId, DriveId, JobId, MachineId, ResultId, RoundId};
use benchfleet_proto::measurement::{Measurement, Status};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::units::Bytes;

use super::db::{Db, Row, Sql, sql};
use crate::model::{TimeCursor, Window};
use crate::problem::Result;

/// Which results are meant. Every condition that is set must hold.
#[derive(Debug, Clone, Default)]
pub(crate) struct Filter {
    pub(crate) id: Option<ResultId>,
    pub(crate) machine: Option<MachineId>,
    pub(crate) drive: Option<DriveId>,
    pub(crate) interface: Option<String>,
    pub(crate) os: Option<String>,
    pub(crate) filesystem: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) kind: Option<String>,
    pub(crate) rank_key: Option<String>,
    pub(crate) campaign: Option<CampaignId>,
    pub(crate) round: Option<RoundId>,
    pub(crate) job: Option<JobId>,
    pub(crate) status: Option<Status>,
    pub(crate) since: Option<Timestamp>,
    pub(crate) until: Option<Timestamp>,
}

impl Filter {
    /// Whether it chooses by campaign, setup or test, and by nothing that leads straight to a few results.
    fn may_be_rare(&self) -> bool {
        let texts = [&self.interface, &self.os, &self.filesystem, &self.source, &self.kind, &self.rank_key];
        let by_text = texts.iter().any(|text| text.is_some()) || !self.tags.is_empty();
        let by_id = self.campaign.is_some() || self.machine.is_some() || self.drive.is_some();
        (by_text || by_id) && self.id.is_none() && self.job.is_none() && self.round.is_none()
    }

    /// Adds the conditions on a setup, which the query must call `u`.
    pub(super) fn on_setups(&self, query: Sql) -> Sql {
        let mut query = query
            .and("u.machine_id = ?", self.machine)
            .and("u.sighting_id IN (SELECT id FROM sightings WHERE drive_id = ?)", self.drive)
            .and("u.interface = ?", self.interface.as_deref())
            .and("u.os = ?", self.os.as_deref())
            .and("u.filesystem = ?", self.filesystem.as_deref())
            .and("u.source = ?", self.source.as_deref());
        for (name, value) in &self.tags {
            let tagged = "AND u.id IN (SELECT setup_id FROM setup_tags WHERE name = ? AND value = ?)";
            query = query.push(tagged).bind(name.as_str()).bind(value.as_str());
        }
        query
    }

    /// Adds the conditions on a result, which the query must call `r`.
    pub(super) fn on_results(&self, query: Sql) -> Sql {
        // Spelt out, it lets both databases use the small index `results_not_ok`.
        let is_rare = self.status.is_some_and(|status| status != Status::Ok);
        query
            .push(if is_rare { "AND r.status <> 'ok'" } else { "" })
            .and("r.id = ?", self.id)
            .and("r.test_id IN (SELECT id FROM tests WHERE kind = ?)", self.kind.as_deref())
            .and("r.test_id IN (SELECT id FROM tests WHERE rank_key = ?)", self.rank_key.as_deref())
            .and("r.campaign_id = ?", self.campaign)
            .and("r.job_id IN (SELECT id FROM jobs WHERE round_id = ?)", self.round)
            .and("r.job_id = ?", self.job)
            .and("r.status = ?", self.status.map(|status| status.to_string()))
            .and("r.placed_at >= ?", self.since)
            .and("r.placed_at < ?", self.until)
    }
}

const WHOLE_RESULTS: &str = "
    SELECT r.*, u.machine_id, u.interface, u.target, u.source, u.tags, t.document AS test, n.document AS conditions,
        m.name AS machine_name, s.drive_id, COALESCE(d.nickname, d.name) AS drive_name, e.name AS enclosure
    FROM results r
    JOIN setups u ON u.id = r.setup_id
    JOIN tests t ON t.id = r.test_id
    JOIN snapshots n ON n.id = r.snapshot_id
    LEFT JOIN machines m ON m.id = u.machine_id
    LEFT JOIN sightings s ON s.id = u.sighting_id
    LEFT JOIN drives d ON d.id = s.drive_id
    LEFT JOIN enclosures e ON e.enclosure_key = u.enclosure_key";

/// How far back a filtered list looks, in pages, before it takes its results for rare.
const PAGES_SEARCHED: u32 = 30;

/// The latest first, each with its cursor, and without their series.
pub(crate) async fn list(db: &mut Db, filter: &Filter, window: &Window) -> Result<Vec<(TimeCursor, TestResult)>> {
    let ids = latest_ids(db, filter, window).await?;
    let query = sql(WHOLE_RESULTS).push("WHERE r.id").among(ids).push(LATEST_FIRST);
    query.all(db, |row| Ok((TimeCursor { time: row.get("placed_at")?, id: row.get("id")? }, read(row)?))).await
}

const LATEST_FIRST: &str = "ORDER BY r.placed_at DESC, r.id DESC";

/// Neither database knows how common the results of some campaign, setups or tests are. Common ones are found soonest
/// among the latest, and rare ones through their jobs or setups, so it tries the one and then the other.
async fn latest_ids(db: &mut Db, filter: &Filter, window: &Window) -> Result<Vec<ResultId>> {
    let cursor = window.cursor::<TimeCursor>()?;
    let in_window = |query: Sql| match &cursor {
        Some(TimeCursor { time, id }) => query.push("AND (r.placed_at, r.id) < (?, ?)").bind(*time).bind(*id),
        None => query,
    };
    let page_of = async |db: &mut Db, query: Sql, order: &str| {
        query.push(order).push("LIMIT ?").bind(window.fetch()).all(db, |row| row.get("id")).await
    };
    let matching = |query: Sql| in_window(filter.on_results(filter.on_setups(query)));
    let all = || sql("SELECT r.id FROM results r JOIN setups u ON u.id = r.setup_id WHERE TRUE");
    if !filter.may_be_rare() {
        return page_of(db, matching(all()), LATEST_FIRST).await;
    }
    let latest = in_window(sql("SELECT r.id FROM (SELECT * FROM results r WHERE TRUE"))
        .and("r.placed_at < ?", filter.until)
        .push(LATEST_FIRST)
        .push("LIMIT ?) r JOIN setups u ON u.id = r.setup_id WHERE TRUE")
        .bind(PAGES_SEARCHED * window.fetch());
    let found = page_of(db, matching(latest), LATEST_FIRST).await?;
    if found.len() == window.fetch() as usize {
        return Ok(found);
    }
    let rare = match filter.campaign {
        Some(campaign) => all().push("AND r.job_id IN (SELECT id FROM jobs WHERE campaign_id = ?)").bind(campaign),
        None => sql("SELECT r.id FROM setups u CROSS JOIN results r WHERE u.id = r.setup_id"),
    };
    // The sum keeps both databases from walking the index of times.
    page_of(db, matching(rare), "ORDER BY r.placed_at + 0 DESC, r.id DESC").await
}

/// In the order of their ids, and without their series. The cursor is an id.
pub(crate) async fn list_by_id(db: &mut Db, filter: &Filter, window: &Window) -> Result<Vec<TestResult>> {
    // In one statement, Postgres would join every result to the rest for each page.
    let query = sql("SELECT r.id FROM results r CROSS JOIN setups u WHERE u.id = r.setup_id");
    let query = filter.on_results(filter.on_setups(query.and("r.id > ?", window.cursor::<ResultId>()?)));
    let ids: Vec<ResultId> =
        query.push("ORDER BY r.id LIMIT ?").bind(window.fetch()).all(db, |row| row.get("id")).await?;
    sql(WHOLE_RESULTS).push("WHERE r.id").among(ids).push("ORDER BY r.id").all(db, read).await
}

/// The latest result of each test in each setup, the latest first, and without their series.
pub(crate) async fn latest_of_each(db: &mut Db, most: u32) -> Result<Vec<TestResult>> {
    let query = sql(WHOLE_RESULTS)
        .push("WHERE r.id IN (SELECT (SELECT r.id FROM results r")
        .push("WHERE r.setup_id = l.setup_id AND r.test_id = l.test_id AND r.placed_at = l.latest LIMIT 1)")
        .push("FROM (SELECT setup_id, test_id, MAX(placed_at) AS latest FROM results GROUP BY setup_id, test_id")
        .push("ORDER BY latest DESC LIMIT ?) l)")
        .bind(most);
    query.push("ORDER BY r.placed_at DESC, r.id DESC").all(db, read).await
}

fn read(row: &Row) -> Result<TestResult> {
    Ok(TestResult {
        id: row.get("id")?,
        machine: row.get("machine_name")?,
        drive: row.get("drive_name")?,
        interface: row.get("interface")?,
        enclosure: row.get("enclosure")?,
        target: row.get("target")?,
        test: row.json("test")?,
        source: row.get("source")?,
        tags: row.json("tags")?,
        note: row.get("note")?,
        excluded: row.get("excluded")?,
        started_at: row.get("started_at")?,
        finished_at: row.get("finished_at")?,
        measurement: row.json::<Measurement>("measurement")?,
        conditions: read_conditions(row)?,
        machine_id: row.get("machine_id")?,
        drive_id: row.get("drive_id")?,
        campaign_id: row.get("campaign_id")?,
        job_id: row.get("job_id")?,
    })
}

fn read_conditions(row: &Row) -> Result<Conditions> {
    let mut conditions: Conditions = row.json("conditions")?;
    if let Some(volume) = &mut conditions.volume {
        volume.free_bytes = row.get::<Option<u64>>("free_bytes")?.map(Bytes);
    }
    if let Some(drive) = &mut conditions.drive {
        drive.temperature_celsius = row.get("temperature")?;
    }
    Ok(conditions)
}
