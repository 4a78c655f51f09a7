//! Exports, made a page at a time while they are being sent.

use std::io;
use std::sync::Arc;

use benchfleet_formats::{CsvColumns, Export, ExportFormat};
use benchfleet_proto::result::TestResult;
use futures_util::{Stream, stream};

use super::results;
use crate::app::App;
use crate::limits;
use crate::model::{Page, ResultQuery, Window};
use crate::problem::{Problem, Result};
use crate::store::result_lists::{self, Filter};
use crate::store::series;

struct Progress {
    app: Arc<App>,
    format: ExportFormat,
    filter: Filter,
    window: Window,
    export: Export,
    /// Written, and not sent yet.
    bytes: Vec<u8>,
}

/// A mistake in the query is found before the first byte.
pub(crate) async fn export(
    app: Arc<App>,
    format: ExportFormat,
    query: &ResultQuery,
) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
    let filter = results::filter(&mut app.store.read().await?, query).await?;
    let columns = if format == ExportFormat::Csv { csv_columns(&app, &filter).await? } else { CsvColumns::default() };
    let mut bytes = Vec::new();
    let export = Export::start(format, columns, &mut bytes).map_err(failed)?;
    let start = Progress { app, format, filter, window: Window::first(limits::EXPORT_PAGE), export, bytes };
    Ok(stream::try_unfold(Some(start), |progress| async move {
        let Some(progress) = progress else { return Ok(None) };
        let page = progress.next_page().await?;
        progress.write(page).map(Some).map_err(failed)
    }))
}

fn failed(error: io::Error) -> Problem {
    Problem::Unavailable(format!("the export failed: {error}"))
}

/// The headings come first, so they take a pass of their own over the results.
async fn csv_columns(app: &App, filter: &Filter) -> Result<CsvColumns> {
    let (mut columns, mut window) = (CsvColumns::default(), Window::first(limits::EXPORT_PAGE));
    loop {
        let page = results::page(&mut app.store.read().await?, filter, &window).await?;
        page.items.iter().for_each(|result| columns.add(result));
        if page.next.is_none() {
            return Ok(columns);
        }
        window.after = page.next;
    }
}

impl Progress {
    /// JSON goes by id, which is the same order in every installation. The others go by time, for people.
    async fn next_page(&self) -> Result<Page<TestResult>> {
        let mut db = self.app.store.read().await?;
        if self.format != ExportFormat::Json {
            return results::page(&mut db, &self.filter, &self.window).await;
        }
        let rows = result_lists::list_by_id(&mut db, &self.filter, &self.window).await?;
        let mut page = self.window.page(rows, |result| result.id.to_string());
        series::add_to(&mut db, &mut page.items).await?;
        Ok(page)
    }

    /// The page's bytes, and where to go on if there is more.
    fn write(mut self, page: Page<TestResult>) -> io::Result<(Vec<u8>, Option<Self>)> {
        let mut bytes = std::mem::take(&mut self.bytes);
        page.items.iter().try_for_each(|result| self.export.write(result, &mut bytes))?;
        if page.next.is_none() {
            self.export.finish(&mut bytes)?;
            return Ok((bytes, None));
        }
        self.window.after = page.next;
        Ok((bytes, Some(self)))
    }
}
