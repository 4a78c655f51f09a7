//! What the analysis reads: which setups have changed, and the headline figure of each result.

use std::sync::Arc;

use benchfleet_analysis::{Measure, Point};
use benchfleet_proto::ids::ResultId;
use benchfleet_proto::measurement::{Measurement, Warning};
use benchfleet_proto::test::Test;
use benchfleet_proto::time::Timestamp;

use super::changes::Change;
use super::db::{Db, Row, sql};
use super::field::ContentId;
use crate::problem::Result;

pub(crate) async fn all_setups(db: &mut Db) -> Result<Vec<ContentId>> {
    sql("SELECT id FROM setups").all(db, |row| row.get("id")).await
}

/// The setups that a change touches, each with the time from which its results may differ, if any do.
pub(crate) async fn touched_by(db: &mut Db, change: Change) -> Result<Vec<(ContentId, Option<Timestamp>)>> {
    let query = sql("SELECT id FROM setups WHERE");
    let query = match change {
        Change::Results(setups) => return Ok(setups.into_iter().map(|(id, since)| (id, Some(since))).collect()),
        Change::Machine(id) => query.push("machine_id = ?").bind(id),
        Change::Drive(id) => query.push("sighting_id IN (SELECT id FROM sightings WHERE drive_id = ?)").bind(id),
        Change::Enclosure(key) => query.push("enclosure_key = ?").bind(key),
    };
    query.all(db, |row| Ok((row.get("id")?, None))).await
}

/// A `Point` whose test is only an id so far.
pub(crate) struct Headline {
    pub(crate) setup: ContentId,
    pub(crate) test: ContentId,
    pub(crate) result: ResultId,
    at: Timestamp,
    dated: bool,
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
    cached: bool,
    cpu_bound: bool,
    noted: Option<Vec<Warning>>,
}

impl Headline {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            setup: row.get("setup_id")?,
            test: row.get("test_id")?,
            result: row.get("id")?,
            at: row.get("placed_at")?,
            dated: !row.is_null("started_at")?,
            value: row.get("value")?,
            low: row.get("low")?,
            high: row.get("high")?,
            cached: row.get("cached")?,
            cpu_bound: row.get("cpu_bound")?,
            noted: row.json("noted")?,
        })
    }

    pub(crate) fn into_point(self, measure: Arc<Measure>) -> Point {
        let Self { result, at, dated, value, cached, cpu_bound, .. } = self;
        let [low, high] = [self.low, self.high].map(|end| end.unwrap_or(value));
        Point { result, measure, at, dated, value, low, high, cached, cpu_bound, noted: self.noted.map(Arc::new) }
    }
}

/// Those that count in comparisons. The index `results_by_setup` holds every column that this reads.
pub(crate) async fn headlines(db: &mut Db, setups: &[ContentId], since: Timestamp) -> Result<Vec<Headline>> {
    let query = sql("SELECT setup_id, test_id, id, placed_at, started_at, value, low, high, cached, cpu_bound, noted")
        .push("FROM results WHERE status = 'ok' AND NOT excluded AND value IS NOT NULL AND placed_at >= ?")
        .bind(since);
    query.push("AND setup_id").among(setups.iter().copied()).all(db, Headline::read).await
}

/// What a result's headline measures. `None` if it says of neither way that it is better.
pub(crate) async fn measure_of(db: &mut Db, result: ResultId) -> Result<Option<Arc<Measure>>> {
    let query = sql("SELECT t.document, r.measurement FROM results r JOIN tests t ON t.id = r.test_id WHERE r.id = ?");
    let read = |row: &Row| Ok((row.json::<Test>("document")?, row.json::<Measurement>("measurement")?));
    let found = query.bind(result).first(db, read).await?;
    Ok(found.and_then(|(test, measurement)| {
        let metric = measurement.metrics.get(*test.headlines().first()?)?;
        Measure::new(test, metric.unit, metric.better?)
    }))
}
