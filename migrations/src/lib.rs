//! benchfleet's database schema, forward only. A released migration is never edited.
//!
//! This crate exists for the controller alone, and is no stable Rust interface.
#![doc(hidden)]

use sqlx::migrate::Migrator;

pub static SQLITE: Migrator = sqlx::migrate!("./sqlite");
pub static POSTGRES: Migrator = sqlx::migrate!("./postgres");

#[cfg(test)]
mod tests {
    use super::*;

    /// The statements that shape tables and indexes, with the types that SQLite lacks spelt as it spells them. Those
    /// that read JSON must differ.
    fn definitions(migrator: &Migrator) -> Vec<String> {
        let lines = migrator.iter().flat_map(|migration| migration.sql.as_str().lines());
        let code: String = lines.filter(|line| !line.trim_start().starts_with("--")).collect();
        let starts = ["CREATE TABLE", "CREATE INDEX", "CREATE UNIQUE INDEX", "ALTER", "DROP"];
        let shaping = code.split(';').filter(|statement| starts.iter().any(|start| statement.starts_with(start)));
        shaping.map(|statement| statement.replace(" UUID", " BLOB").replace(" BYTEA", " BLOB")).collect()
    }

    #[test]
    fn the_two_schemas_are_in_step() {
        assert!(definitions(&SQLITE).len() > 50);
        assert_eq!(definitions(&SQLITE), definitions(&POSTGRES));
    }
}
