//! Counts that show how the fleet is doing.

use super::db::{Db, sql};
use crate::problem::Result;

/// How many jobs are queued or running, by status.
pub(crate) async fn open_jobs(db: &mut Db) -> Result<Vec<(String, u64)>> {
    let query = sql("SELECT status, COUNT(*) AS total FROM jobs WHERE deadline_at IS NOT NULL GROUP BY status");
    query.all(db, |row| Ok((row.get("status")?, row.get("total")?))).await
}
