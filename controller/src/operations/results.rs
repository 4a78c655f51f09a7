//! Listing results, and changing their tags, notes and exclusion.

use benchfleet_proto::ids::ResultId;
use benchfleet_proto::names;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;

use super::{campaigns, drives, machines};
use crate::app::App;
use crate::limits;
use crate::model::{Page, ResultChange, ResultQuery, Window};
use crate::problem::{Problem, Result};
use crate::rules::period;
use crate::store::result_lists::{self, Filter};
use crate::store::{Db, results, series, setups};

/// Looks up the names in a query.
pub(crate) async fn filter(db: &mut Db, query: &ResultQuery) -> Result<Filter> {
    let drive = match &query.drive {
        Some(text) => Some(drives::find(db, text).await?.id),
        None => None,
    };
    let (since, until) = period::read(query.since.as_deref(), query.until.as_deref(), Timestamp::now())?;
    Ok(Filter {
        id: None,
        machine: machines::filter(db, query.machine.as_deref()).await?,
        drive,
        interface: setups::spelling(db, "interface", query.interface.as_deref()).await?,
        os: setups::spelling(db, "os", query.os.as_deref()).await?,
        filesystem: setups::spelling(db, "filesystem", query.filesystem.as_deref()).await?,
        source: setups::spelling(db, "source", query.source.as_deref()).await?,
        tags: query
            .tag
            .iter()
            .take(benchfleet_proto::limits::PAIRS)
            .map(|tag| names::parse_pair(tag))
            .collect::<Result<_, _>>()?,
        kind: query.kind.as_ref().map(|kind| kind.trim().to_lowercase()),
        rank_key: query.test.clone(),
        campaign: campaigns::filter(db, query.campaign.as_deref()).await?,
        round: query.round,
        job: query.job,
        status: query.status,
        since,
        until,
    })
}

pub(super) async fn page(db: &mut Db, filter: &Filter, window: &Window) -> Result<Page<TestResult>> {
    let rows = result_lists::list(db, filter, window).await?;
    Ok(window.page(rows, |(cursor, _)| cursor.to_string()).map(|(_, result)| result))
}

/// The latest first, and without their series.
pub(crate) async fn list(app: &App, query: &ResultQuery, window: &Window) -> Result<Page<TestResult>> {
    let mut db = app.store.read().await?;
    let filter = filter(&mut db, query).await?;
    page(&mut db, &filter, window).await
}

pub(crate) async fn add_series(app: &App, results: &mut [TestResult]) -> Result<()> {
    series::add_to(&mut app.store.read().await?, results).await
}

/// The oldest first. It is for a job or a round, whose results are bounded.
pub(super) async fn all(db: &mut Db, filter: &Filter) -> Result<Vec<TestResult>> {
    let (mut window, mut results) = (Window::first(limits::LARGEST_PAGE), Vec::new());
    loop {
        let Page { items, next } = page(db, filter, &window).await?;
        results.extend(items);
        if next.is_none() {
            results.reverse();
            return Ok(results);
        }
        window.after = next;
    }
}

pub(crate) async fn show(app: &App, id: ResultId) -> Result<TestResult> {
    let mut db = app.store.read().await?;
    let mut found = all(&mut db, &Filter { id: Some(id), ..Filter::default() }).await?;
    series::add_to(&mut db, &mut found).await?;
    found.pop().ok_or_else(|| Problem::NotFound(format!("there is no result {id}")))
}

pub(crate) async fn change(app: &App, id: ResultId, change: ResultChange) -> Result<TestResult> {
    let before = show(app, id).await?;
    let (note, excluded) = (change.note.or(before.note.clone()), change.excluded.unwrap_or(before.excluded));
    let note = note.filter(|note| !note.trim().is_empty());
    names::check_text("a note", note.as_deref().unwrap_or_default())?;
    let mut db = app.store.write().await?;
    if let Some(tags) = change.tags {
        names::check_pairs(&tags)?;
        results::retag(&mut db, &TestResult { tags, ..before }).await?;
    }
    results::annotate(&mut db, id, note.as_deref(), excluded).await?;
    db.commit().await?;
    show(app, id).await
}
