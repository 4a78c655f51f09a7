//! The store's headline figures, mirrored in memory with their findings.
//!
//! A page can't read a million results, so each controller loads their figures once and then follows the store's log
//! of changes. The mirror is cheap to lose. A step that fails or is cancelled leaves its work for the next call.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use benchfleet_analysis::findings::Analysis;
use benchfleet_analysis::{Measure, Point, Record, Setup, SetupKey};
use benchfleet_proto::time::Timestamp;

use crate::limits;
use crate::problem::Result;
use crate::store::changes::{self, Position};
use crate::store::{ContentId, Db, evidence, setups};

const SETUPS_DESCRIBED_AT_ONCE: usize = 1_024;
const SETUPS_LOADED_AT_ONCE: usize = 32;

#[derive(Default)]
pub(crate) struct Mirror {
    analysis: Analysis,
    /// Where it stands in the log, and since when. `None` until the first load.
    followed: Option<(Position, Timestamp)>,
    /// The store also tells setups apart by target and device name, so several of its setups can be one of ours.
    keys: HashMap<ContentId, SetupKey>,
    members: HashMap<SetupKey, BTreeSet<ContentId>>,
    /// By the test's id.
    measures: HashMap<ContentId, Option<Arc<Measure>>>,
    stale: HashMap<SetupKey, Stale>,
}

/// What is out of date in one record.
#[derive(Default)]
struct Stale {
    setup: Option<Setup>,
    results_since: Option<Timestamp>,
}

fn earliest(a: Option<Timestamp>, b: Option<Timestamp>) -> Option<Timestamp> {
    a.into_iter().chain(b).min()
}

const ALL_TIME: Option<Timestamp> = Some(Timestamp::EPOCH);

impl Mirror {
    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Afterwards it holds all that was committed before the call.
    pub(crate) async fn catch_up(&mut self, db: &mut Db) -> Result<()> {
        let now = Timestamp::now();
        let (touched, position) = self.touched_setups(db, now).await?;
        let ids: Vec<ContentId> = touched.keys().copied().collect();
        for some in ids.chunks(SETUPS_DESCRIBED_AT_ONCE) {
            let mut deleted: BTreeSet<ContentId> = some.iter().copied().collect();
            for (id, setup) in setups::by_ids(db, some).await? {
                deleted.remove(&id);
                self.mark_stale(id, setup, touched[&id]);
            }
            deleted.into_iter().for_each(|id| self.forget(id));
        }
        self.followed = Some((position, now));
        if !self.stale.is_empty() {
            let records = self.load_stale(db).await?;
            tokio::task::block_in_place(|| self.analysis.update(records));
            self.stale = HashMap::new();
        }
        Ok(())
    }

    async fn touched_setups(
        &self,
        db: &mut Db,
        now: Timestamp,
    ) -> Result<(HashMap<ContentId, Option<Timestamp>>, Position)> {
        // After a long break, the log may have lost what happened meanwhile.
        let followed = self.followed.as_ref().filter(|(_, at)| now.since(*at) < limits::CHANGES_KEPT / 2);
        let Some((position, _)) = followed else {
            let position = changes::present(db).await?;
            return Ok((evidence::all_setups(db).await?.into_iter().map(|id| (id, ALL_TIME)).collect(), position));
        };
        let (changes, position) = changes::since(db, position).await?;
        let mut touched = HashMap::new();
        for change in changes {
            for (id, since) in evidence::touched_by(db, change).await? {
                let noted = touched.entry(id).or_default();
                *noted = earliest(*noted, since);
            }
        }
        Ok((touched, position))
    }

    fn mark_stale(&mut self, id: ContentId, setup: Setup, mut since: Option<Timestamp>) {
        let key = setup.key();
        let former_key = self.keys.insert(id, key);
        if former_key != Some(key) {
            since = ALL_TIME;
            self.members.entry(key).or_default().insert(id);
            if let Some(former_key) = former_key {
                self.members.entry(former_key).or_default().remove(&id);
                self.stale.entry(former_key).or_default().results_since = ALL_TIME;
            }
        }
        let unchanged = self.analysis.evidence().get(key).is_some_and(|record| *record.setup() == setup);
        if since.is_some() || !unchanged {
            let stale = self.stale.entry(key).or_default();
            *stale = Stale { setup: Some(setup), results_since: earliest(stale.results_since, since) };
        }
    }

    /// For a setup that went when its import was undone.
    fn forget(&mut self, id: ContentId) {
        if let Some(key) = self.keys.remove(&id) {
            self.members.entry(key).or_default().remove(&id);
            self.stale.entry(key).or_default().results_since = ALL_TIME;
        }
    }

    async fn load_stale(&mut self, db: &mut Db) -> Result<Vec<(SetupKey, Option<Record>)>> {
        let mut stale: Vec<_> = self.stale.iter().map(|(key, stale)| (stale.results_since, *key)).collect();
        // Setups that are loaded together are all loaded from the earliest time among them.
        stale.sort();
        let mut records = Vec::new();
        for some in stale.chunks(SETUPS_LOADED_AT_ONCE) {
            let since = some.iter().filter_map(|(since, _)| *since).min();
            let keys: Vec<SetupKey> = some.iter().map(|(_, key)| *key).collect();
            let mut loaded = match since {
                Some(since) => self.load_points(db, &keys, since).await?,
                None => HashMap::new(),
            };
            for key in keys {
                records.push((key, self.renewed(key, since, loaded.remove(&key).unwrap_or_default())));
            }
        }
        Ok(records)
    }

    async fn load_points(
        &mut self,
        db: &mut Db,
        keys: &[SetupKey],
        since: Timestamp,
    ) -> Result<HashMap<SetupKey, Vec<Point>>> {
        let ids: Vec<ContentId> = keys.iter().filter_map(|key| self.members.get(key)).flatten().copied().collect();
        let mut points: HashMap<SetupKey, Vec<Point>> = HashMap::new();
        for some in ids.chunks(SETUPS_DESCRIBED_AT_ONCE) {
            for headline in evidence::headlines(db, some, since).await? {
                let measure = match self.measures.get(&headline.test) {
                    Some(measure) => measure.clone(),
                    None => {
                        let measure = evidence::measure_of(db, headline.result).await?;
                        self.measures.insert(headline.test, measure.clone());
                        measure
                    }
                };
                if let Some(measure) = measure {
                    points.entry(self.keys[&headline.setup]).or_default().push(headline.into_point(measure));
                }
            }
        }
        Ok(points)
    }

    /// The record with its points from `since` on replaced by `points`.
    fn renewed(&self, key: SetupKey, since: Option<Timestamp>, mut points: Vec<Point>) -> Option<Record> {
        let old = self.analysis.evidence().get(key);
        let setup = self.stale.get(&key)?.setup.as_ref().or(old.map(Record::setup))?;
        let kept = old.into_iter().flat_map(Record::points).filter(|point| since.is_none_or(|since| point.at < since));
        points.extend(kept.cloned());
        Record::new(setup.clone(), points)
    }
}
