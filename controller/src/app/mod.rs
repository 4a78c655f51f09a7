//! What every part of a running controller shares.

pub(crate) mod data_dir;
mod guesses;
mod mirror;

use benchfleet_analysis::findings::Analysis;
use benchfleet_proto::ids::ControllerId;
use benchfleet_proto::secret::Digest;
use tokio::sync::Mutex;

use crate::hub::Hub;
use crate::install::{Shelf, SourceUrl};
use crate::problem::Result;
use crate::store::Store;
pub(crate) use data_dir::{Contact, DataDir};
use guesses::Guesses;
use mirror::Mirror;

pub(crate) struct App {
    /// New at every start.
    pub(crate) id: ControllerId,
    pub(crate) data: DataDir,
    pub(crate) store: Store,
    pub(crate) hub: Hub,
    pub(crate) mirror: Mutex<Mirror>,
    /// Wrong sign-in links and tickets.
    pub(crate) guesses: Guesses,
    pub(crate) is_demo: bool,
    pub(crate) is_https: bool,
    /// The fingerprint of the certificate authority, for tickets.
    pub(crate) authority: Digest,
    /// Where agents reach this controller, each as `HOST:PORT`.
    pub(crate) agent_addresses: Vec<String>,
    pub(crate) shelf: Shelf,
    pub(crate) source_url: Option<SourceUrl>,
    /// The names, in lower case, by which the dashboard may be asked for. Any IP address will do too.
    pub(crate) host_names: Vec<String>,
}

impl App {
    /// Lets `read` see the analysis, up to date. Others wait meanwhile, so it should do no more than a page needs.
    pub(crate) async fn with_analysis<T>(&self, read: impl FnOnce(&Analysis) -> T) -> Result<T> {
        let mut mirror = self.mirror.lock().await;
        mirror.catch_up(&mut self.store.read().await?).await?;
        Ok(read(mirror.analysis()))
    }
}
