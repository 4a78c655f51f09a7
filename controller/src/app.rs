//! What every part of a running controller shares.

use benchfleet_proto::ids::ControllerId;
use benchfleet_proto::secret::Digest;
use tokio::sync::Mutex;

use crate::hub::Hub;
use crate::mirror::Mirror;
use crate::store::Store;

pub(crate) struct App {
    /// New at every start.
    pub(crate) id: ControllerId,
    pub(crate) store: Store,
    pub(crate) hub: Hub,
    pub(crate) mirror: Mutex<Mirror>,
    pub(crate) is_demo: bool,
    /// The fingerprint of the certificate authority, for tickets.
    pub(crate) authority: Digest,
    /// Where agents reach this controller, each as `HOST:PORT`.
    pub(crate) agent_addresses: Vec<String>,
}
