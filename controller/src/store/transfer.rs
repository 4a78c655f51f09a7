//! Copies a whole SQLite installation into an empty Postgres database, table by table.
//!
//! It asks the databases for their tables and columns, so a new table needs no change here.

use uuid::Uuid;

use super::Store;
use super::db::{Db, Record, Row, insert_new, sql};
use super::field::{Field, Value};
use crate::problem::{Problem, Result};

const ROWS_AT_ONCE: u32 = 1_024;

/// Returns each table's name and rows. Either all of them are copied, or nothing is.
pub(crate) async fn copy(from: &Store, to: &Store) -> Result<Vec<(String, u64)>> {
    let (mut source, mut destination) = (from.read().await?, to.write().await?);
    let mut counts = Vec::new();
    for table in tables(&mut source).await? {
        if count(&mut destination, &table).await? > 0 {
            let message = format!("the Postgres database is in use: its table {table} has rows. Name a new, empty one");
            return Err(Problem::Invalid(message));
        }
        copy_table(&mut source, &mut destination, &table).await?;
        let (expected, copied) = (count(&mut source, &table).await?, count(&mut destination, &table).await?);
        if expected != copied {
            return Err(Problem::Unavailable(format!("only {copied} of the {expected} rows of {table} arrived")));
        }
        counts.push((table, copied));
    }
    destination.commit().await?;
    Ok(counts)
}

/// In the order of their making, which is one in which every reference can be followed.
async fn tables(sqlite: &mut Db) -> Result<Vec<String>> {
    let query = sql("SELECT name FROM sqlite_schema WHERE type = 'table'")
        .push("AND name <> '_sqlx_migrations' AND name NOT LIKE 'sqlite%' ORDER BY rowid");
    query.all(sqlite, |row| row.get("name")).await
}

async fn count(db: &mut Db, table: &str) -> Result<u64> {
    let query = sql(&format!("SELECT COUNT(*) AS total FROM {table}"));
    Ok(query.first(db, |row| row.get("total")).await?.unwrap_or(0))
}

async fn copy_table(sqlite: &mut Db, postgres: &mut Db, table: &str) -> Result<()> {
    let columns: Vec<(String, String)> = sql("SELECT column_name::text AS name, data_type::text AS kind")
        .push("FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = ?")
        .bind(table)
        .all(postgres, |row| Ok((row.get("name")?, row.get("kind")?)))
        .await?;
    let mut after = i64::MIN;
    loop {
        let query = sql(&format!("SELECT rowid AS position, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"));
        let read = |row: &Row| Ok((row.get::<i64>("position")?, record(row, &columns)?));
        let rows = query.bind(after).bind(ROWS_AT_ONCE).all(sqlite, read).await?;
        let Some((last, _)) = rows.last() else {
            return Ok(());
        };
        after = *last;
        insert_new(postgres, table, rows.into_iter().map(|(_, record)| record).collect()).await?;
    }
}

fn record<'a>(row: &Row, columns: &'a [(String, String)]) -> Result<Record<'a>> {
    columns.iter().map(|(name, kind)| Ok((name.as_str(), value(row, name, kind)?))).collect()
}

fn value(row: &Row, column: &str, postgres_type: &str) -> Result<Value> {
    match postgres_type {
        "boolean" => row.get::<Option<bool>>(column).map(Field::into_value),
        "bigint" => row.get::<Option<i64>>(column).map(Field::into_value),
        "double precision" => row.get::<Option<f64>>(column).map(Field::into_value),
        "uuid" => row.get::<Option<Uuid>>(column).map(Field::into_value),
        "bytea" => row.get::<Option<Vec<u8>>>(column).map(Field::into_value),
        _ => row.get::<Option<String>>(column).map(Field::into_value),
    }
}
