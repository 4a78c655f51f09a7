//! A log of what has changed that the analysis depends on, so that each controller can follow it without a rescan.
//!
//! Postgres commits transactions in any order, so a reader can't just go on from the last entry that it saw.
//! Each entry has its writer's mark instead, and a reader goes on from the oldest writer that was still at work.

use std::collections::HashSet;

use benchfleet_proto::ids::{DriveId, MachineId};
use benchfleet_proto::time::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::db::{Db, all_among, sql};
use super::dialect::{oldest_open_mark, own_mark};
use super::field::{ContentId, json};
use crate::problem::Result;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    /// Setups that gained or lost results, each with the time of the earliest of those.
    Results(Vec<(ContentId, Timestamp)>),
    /// Its name may have changed, or it has taken over another's history.
    Machine(MachineId),
    Drive(DriveId),
    Enclosure(String),
}

/// How far a reader has come.
#[derive(Debug, Default)]
pub(crate) struct Position {
    mark: i64,
    /// The entries from `mark` on that it has read.
    read: HashSet<Uuid>,
}

pub(super) async fn note(db: &mut Db, change: &Change) -> Result<()> {
    let query = sql(&format!("INSERT INTO changes (mark, id, noted_at, document) VALUES ({}, ?, ?, ?)", own_mark(db)));
    query.bind(Uuid::now_v7()).bind(Timestamp::now()).bind(json(change)).run(db).await.map(drop)
}

/// Notes results that were added, changed or deleted, each by its setup and its time.
pub(super) async fn note_results(db: &mut Db, mut touched: Vec<(ContentId, Timestamp)>) -> Result<()> {
    touched.sort_unstable();
    touched.dedup_by_key(|(setup, _)| *setup);
    if touched.is_empty() { Ok(()) } else { note(db, &Change::Results(touched)).await }
}

/// The position of a reader that is about to read everything else in the store.
pub(crate) async fn present(db: &mut Db) -> Result<Position> {
    let query = sql(&format!("SELECT {} AS mark", oldest_open_mark(db)));
    let mark = query.first(db, |row| row.get("mark")).await?.unwrap_or(0);
    Ok(Position { mark, read: HashSet::new() })
}

/// What has been committed since `position`, and the position after that.
pub(crate) async fn since(db: &mut Db, position: &Position) -> Result<(Vec<Change>, Position)> {
    let mut next = present(db).await?;
    let query = sql("SELECT id, mark FROM changes WHERE mark >= ?").bind(position.mark);
    let entries: Vec<(Uuid, i64)> = query.all(db, |row| Ok((row.get("id")?, row.get("mark")?))).await?;
    let unread: Vec<Uuid> = entries.iter().map(|(id, _)| *id).filter(|id| !position.read.contains(id)).collect();
    let changes = all_among(db, "SELECT document FROM changes WHERE id", &unread, |row| row.json("document")).await?;
    next.read = entries.into_iter().filter(|(_, mark)| *mark >= next.mark).map(|(id, _)| id).collect();
    Ok((changes, next))
}

/// The latest entry stays, because SQLite's next mark follows from it.
pub(crate) async fn forget_before(db: &mut Db, time: Timestamp) -> Result<()> {
    let query = sql("DELETE FROM changes WHERE noted_at < ? AND mark < (SELECT MAX(mark) FROM changes)");
    query.bind(time).run(db).await.map(drop)
}
