//! What every part of a running controller shares.

use benchfleet_proto::ids::ControllerId;
use benchfleet_proto::secret::Digest;
use tokio::sync::Mutex;

use crate::data_dir::DataDir;
use crate::guesses::Guesses;
use crate::hub::Hub;
use crate::mirror::Mirror;
use crate::store::Store;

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
    /// The names, in lower case, by which the dashboard may be asked for. Any IP address will do too.
    pub(crate) host_names: Vec<String>,
}
