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

    /// The statements, with the types that SQLite lacks spelt as it spells them.
    fn statements(migrator: &Migrator) -> Vec<String> {
        let lines = migrator.iter().flat_map(|migration| migration.sql.as_str().lines());
        let code = lines.filter(|line| !line.trim_start().starts_with("--"));
        code.map(|line| line.replace(" UUID", " BLOB").replace(" BYTEA", " BLOB")).collect()
    }

    #[test]
    fn the_two_schemas_are_in_step() {
        assert_eq!(statements(&SQLITE), statements(&POSTGRES));
    }
}
