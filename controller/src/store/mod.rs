//! The database. Each module here is the queries of one subject, written once for SQLite and Postgres.

pub(crate) mod alerts;
pub(crate) mod campaigns;
pub(crate) mod changes;
pub(crate) mod credentials;
mod db;
mod dialect;
pub(crate) mod drives;
pub(crate) mod evidence;
mod field;
pub(crate) mod health;
pub(crate) mod imports;
pub(crate) mod jobs;
pub(crate) mod machines;
pub(crate) mod new_results;
pub(crate) mod notices;
pub(crate) mod places;
pub(crate) mod presence;
pub(crate) mod result_lists;
pub(crate) mod results;
pub(crate) mod rounds;
pub(crate) mod search;
pub(crate) mod settings;
pub(crate) mod setups;
pub(crate) mod sightings;
pub(crate) mod totals;
pub(crate) mod transfer;
pub(crate) mod webhooks;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use benchfleet_proto::{Invalid, program};
pub(crate) use db::Db;
use db::Held;
use dialect::Durability;
pub(crate) use dialect::take_turn;
pub(crate) use field::ContentId;
use sqlx::migrate::MigrateError;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, PgPool, SqlitePool};

use crate::problem::Result;

const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 12;
/// A connection that has just been used is not pinged again, which spares a busy controller a round trip.
const KNOWN_ALIVE: Duration = Duration::from_millis(50);
const CONNECTION_WAIT: Duration = Duration::from_secs(30);

/// Where the database is. It has no `Debug`, since a URL can hold a password.
#[derive(Clone)]
pub(crate) enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Location {
    type Err = Invalid;

    fn from_str(url: &str) -> Result<Self, Invalid> {
        let advice = "write it like postgres://USER:PASSWORD@HOST/NAME, or sqlite:PATH";
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => match url.parse() {
                Ok(options) => Ok(Self::Postgres(Box::new(options))),
                Err(error) => Err(Invalid(format!("can't read the database's URL ({error}); {advice}"))),
            },
            Some(("sqlite", _)) => match url.parse::<SqliteConnectOptions>() {
                Ok(options) => Ok(Self::Sqlite(options.get_filename().to_owned())),
                Err(error) => Err(Invalid(format!("can't read the database's URL ({error}); {advice}"))),
            },
            _ => Err(Invalid(format!("the database's URL is of no known kind; {advice}"))),
        }
    }
}

pub(crate) enum Store {
    Sqlite {
        readers: SqlitePool,
        /// One connection, so that writers queue fairly instead of polling for SQLite's lock.
        writer: SqlitePool,
        _lock: File,
    },
    Postgres(PgPool),
}

impl Store {
    /// Opens the database, and brings its schema up to date.
    pub(crate) async fn open(location: &Location) -> anyhow::Result<Self> {
        match location {
            Location::Sqlite(path) => open_sqlite(path).await.with_context(|| format!("can't use {}", path.display())),
            Location::Postgres(options) => open_postgres(options)
                .await
                .with_context(|| format!("can't use Postgres at {}:{}", options.get_host(), options.get_port())),
        }
    }

    /// Whether other controllers may be using it too.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    pub(crate) async fn read(&self) -> Result<Db> {
        match self {
            Self::Sqlite { readers, .. } => Ok(Db::Sqlite(Held::Plain(readers.acquire().await?))),
            Self::Postgres(pool) => Ok(Db::Postgres(Held::Plain(pool.acquire().await?))),
        }
    }

    /// Begins a transaction whose commit is on the disk when it returns.
    ///
    /// Hold one connection at a time: waiting for a second while holding one can exhaust the pool.
    pub(crate) async fn write(&self) -> Result<Db> {
        self.begin(Durability::PowerCut).await
    }

    /// Begins a transaction that a power cut may undo.
    pub(crate) async fn write_lightly(&self) -> Result<Db> {
        self.begin(Durability::ProcessCrash).await
    }

    async fn begin(&self, durability: Durability) -> Result<Db> {
        match self {
            Self::Sqlite { writer, .. } => {
                Ok(Db::Sqlite(Held::InTransaction(writer.begin_with(durability.sqlite_begin()).await?)))
            }
            Self::Postgres(pool) => {
                Ok(Db::Postgres(Held::InTransaction(pool.begin_with(durability.postgres_begin()).await?)))
            }
        }
    }

    pub(crate) async fn close(&self) {
        match self {
            Self::Sqlite { readers, writer, .. } => {
                readers.close().await;
                writer.close().await;
            }
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

async fn open_sqlite(path: &Path) -> anyhow::Result<Store> {
    let Some(lock) = program::try_lock(&path.with_added_extension("lock"))? else {
        bail!("another controller is using this SQLite file. Stop it, or let both share Postgres with --database");
    };
    if !path.exists() {
        // It will hold the authority's key. SQLite gives its other files the same mode.
        program::write_private(path, &[])?;
    }
    let options = SqliteConnectOptions::new().filename(path).disable_statement_logging();
    let pool = || SqlitePoolOptions::new().acquire_timeout(CONNECTION_WAIT).test_before_acquire(false);
    let writing = options.clone().journal_mode(SqliteJournalMode::Wal).pragma("cache_size", "-32000");
    let writer = pool().max_connections(1).connect_with(writing).await?;
    benchfleet_migrations::SQLITE.run(&writer).await.map_err(explain_migration)?;
    let readers = pool().max_connections(SQLITE_READERS).connect_with(options.pragma("query_only", "ON")).await?;
    Ok(Store::Sqlite { readers, writer, _lock: lock })
}

async fn open_postgres(options: &PgConnectOptions) -> anyhow::Result<Store> {
    let options = options.clone().disable_statement_logging();
    // A pool retries in silence, and then only says that it timed out.
    let mut first = tokio::time::timeout(CONNECTION_WAIT, options.connect()).await??;
    benchfleet_migrations::POSTGRES.run(&mut first).await.map_err(explain_migration)?;
    let pool = PgPoolOptions::new()
        .max_connections(POSTGRES_CONNECTIONS)
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire(false)
        .before_acquire(|connection, usage| {
            Box::pin(async move { Ok(usage.idle_for < KNOWN_ALIVE || connection.ping().await.is_ok()) })
        });
    Ok(Store::Postgres(pool.connect_lazy_with(options)))
}

fn explain_migration(error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::VersionMissing(_) => anyhow!("a newer benchfleet has written to it; upgrade this one"),
        other => other.into(),
    }
}
