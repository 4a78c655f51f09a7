//! The agents' programs that a controller has to hand out.
//!
//! One that lies right beside the controller is not among them. Cargo links it to the C library of the machine that
//! built it, so it would fail on many others.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use benchfleet_proto::secret::Digest;
use tokio::sync::Mutex;

use super::Shell;

/// The names of the folders, as the scripts know them too.
pub(super) const PLATFORMS: [&str; 7] =
    ["linux-x86_64", "linux-aarch64", "linux-armv7", "linux-i686", "macos-aarch64", "macos-x86_64", "windows-x86_64"];

/// From the folder of the controller's program: where an archive and a package put `agents/`.
const PLACES: [&str; 3] = [".", "../share/benchfleet", "../lib/benchfleet"];

pub(crate) struct Stocked {
    pub(super) platform: &'static str,
    pub(super) checksum: Digest,
}

/// It tells whether a file has changed: its length, and when it was written.
type Stamp = (u64, SystemTime);

pub(crate) struct Shelf {
    folders: Vec<PathBuf>,
    /// Anyone may ask for a script, so that must not read every program again.
    checksums: Mutex<HashMap<PathBuf, (Stamp, Digest)>>,
}

impl Shelf {
    /// What the operator has put into the data folder comes first.
    pub(crate) fn new(data: &Path) -> Self {
        let mut folders = vec![data.to_owned()];
        let program = std::env::current_exe().and_then(std::fs::canonicalize).unwrap_or_default();
        if let Some(beside) = program.parent() {
            folders.extend(PLACES.map(|place| beside.join(place)));
        }
        Self { folders, checksums: Mutex::default() }
    }

    /// `platform` may be any text: only a known one becomes a part of a path.
    pub(crate) fn find(&self, platform: &str) -> Option<PathBuf> {
        let platform = PLATFORMS.into_iter().find(|known| *known == platform)?;
        let file = Path::new("agents").join(platform).join(Shell::of(platform).agent_file());
        self.folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
    }

    pub(crate) async fn stock(&self) -> Vec<Stocked> {
        let mut stock = Vec::new();
        for platform in PLATFORMS {
            let Some(path) = self.find(platform) else { continue };
            match self.checksum(&path).await {
                Ok(checksum) => stock.push(Stocked { platform, checksum }),
                Err(error) => tracing::warn!("can't read {}, so it is not offered: {error}", path.display()),
            }
        }
        stock
    }

    async fn checksum(&self, path: &Path) -> std::io::Result<Digest> {
        let mut known = self.checksums.lock().await;
        let metadata = tokio::fs::metadata(path).await?;
        let stamp = (metadata.len(), metadata.modified()?);
        if let Some((_, checksum)) = known.get(path).filter(|(then, _)| *then == stamp) {
            return Ok(*checksum);
        }
        let bytes = tokio::fs::read(path).await?;
        let checksum = tokio::task::block_in_place(|| Digest::of(&bytes));
        known.insert(path.to_owned(), (stamp, checksum));
        Ok(checksum)
    }
}
