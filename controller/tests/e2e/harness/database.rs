//! The database under a test's controller.

use std::path::Path;
use std::rc::Rc;

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};
use uuid::Uuid;

#[derive(Clone)]
pub(crate) enum Database {
    Sqlite,
    Postgres(Rc<Postgres>),
}

impl Database {
    pub(crate) fn postgres() -> Self {
        Self::Postgres(Rc::new(Postgres::create()))
    }

    /// An empty one of the same kind.
    pub(crate) fn another(&self) -> Self {
        match self {
            Self::Sqlite => Self::Sqlite,
            Self::Postgres(_) => Self::postgres(),
        }
    }

    /// Runs statements as another program would, and returns the first column of their rows, which must be text.
    /// `data` is the controller's folder.
    pub(crate) fn sql(&self, data: &Path, statements: &str) -> Vec<String> {
        let statements = sqlx::raw_sql(AssertSqlSafe(statements.to_owned()));
        let work = async {
            match self {
                Self::Sqlite => {
                    let url = format!("sqlite:{}", data.join("benchfleet.db").display());
                    let rows = statements.fetch_all(&mut SqliteConnection::connect(&url).await?).await?;
                    rows.iter().map(|row| row.try_get(0)).collect::<sqlx::Result<_>>()
                }
                Self::Postgres(postgres) => {
                    let rows = statements.fetch_all(&mut PgConnection::connect(&postgres.url).await?).await?;
                    rows.iter().map(|row| row.try_get(0)).collect()
                }
            }
        };
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work).unwrap()
    }

    /// What tells a controller to use it.
    pub(crate) fn flags(&self) -> Vec<&str> {
        match self {
            Self::Sqlite => Vec::new(),
            Self::Postgres(postgres) => vec!["--database", &postgres.url],
        }
    }
}

/// An empty database, which is dropped with this.
pub(crate) struct Postgres {
    pub(crate) url: String,
    admin_url: String,
    name: String,
}

impl Postgres {
    pub(crate) fn create() -> Self {
        let admin_url = std::env::var("BENCHFLEET_TEST_POSTGRES").expect("BENCHFLEET_TEST_POSTGRES is not set");
        let name = format!("benchfleet_e2e_{}", Uuid::now_v7().simple());
        let separator = if admin_url.contains('?') { '&' } else { '?' };
        let postgres = Self { url: format!("{admin_url}{separator}dbname={name}"), admin_url, name };
        postgres.administer(format!("CREATE DATABASE {}", postgres.name)).unwrap();
        postgres
    }

    /// What a server that stops does to its clients: it cuts them off, and lets none in.
    pub(crate) fn go_down(&self) {
        let name = &self.name;
        self.administer(format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false")).unwrap();
        self.administer(format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"))
            .unwrap();
    }

    pub(crate) fn come_back(&self) {
        self.administer(format!("ALTER DATABASE {} ALLOW_CONNECTIONS true", self.name)).unwrap();
    }

    pub(crate) fn run(&self, statements: String) -> sqlx::Result<()> {
        execute(&self.url, statements)
    }

    fn administer(&self, statement: String) -> sqlx::Result<()> {
        execute(&self.admin_url, statement)
    }
}

/// On a thread of its own, since the caller may be in a runtime already.
fn execute(url: &str, statements: String) -> sqlx::Result<()> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    let work = move || async move {
        let mut connection = PgConnection::connect(url).await?;
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut connection).await?;
        connection.close().await
    };
    std::thread::scope(|scope| scope.spawn(|| runtime()?.block_on(work())).join().unwrap())
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.administer(format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}
