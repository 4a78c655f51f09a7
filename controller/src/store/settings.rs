//! Single values that belong to the whole installation.

use super::db::{Db, column, insert_new, sql};
use crate::problem::Result;

pub(crate) async fn get(db: &mut Db, name: &str) -> Result<Option<String>> {
    sql("SELECT value FROM settings WHERE name = ?").bind(name).first(db, |row| row.get("value")).await
}

/// Keeps the value that is there, if there is one.
pub(crate) async fn set_once(db: &mut Db, name: &str, value: &str) -> Result<()> {
    insert_new(db, "settings", vec![vec![column("name", name), column("value", value)]]).await
}
