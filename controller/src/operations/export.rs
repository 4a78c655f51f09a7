//! Exports, made a page at a time while they are being sent.

use std::io;
use std::sync::Arc;

use benchfleet_formats::{Export, ExportFormat};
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
    /// `None` until the first page.
    export: Option<Export>,
}

/// A mistake in the query is found before the first byte.
pub(crate) async fn export(
    app: Arc<App>,
    format: ExportFormat,
    query: &ResultQuery,
) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
    let filter = results::filter(&mut app.store.read().await?, query).await?;
    let start = Progress { app, format, filter, window: Window::first(limits::EXPORT_PAGE), export: None };
    Ok(stream::try_unfold(Some(start), |progress| async move {
        let Some(progress) = progress else { return Ok(None) };
        let page = progress.next_page().await?;
        progress.write(page).map(Some).map_err(|error| Problem::Unavailable(format!("the export failed: {error}")))
    }))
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
        let mut bytes = Vec::new();
        let mut export = match self.export.take() {
            Some(export) => export,
            None => Export::start(self.format, &mut bytes)?,
        };
        page.items.iter().try_for_each(|result| export.write(result, &mut bytes))?;
        if page.next.is_none() {
            export.finish(&mut bytes)?;
            return Ok((bytes, None));
        }
        (self.window.after, self.export) = (page.next, Some(export));
        Ok((bytes, Some(self)))
    }
}
