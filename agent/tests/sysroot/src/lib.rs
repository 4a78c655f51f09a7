//! Builds a machine's `sys`, `proc` and `run` in a temporary folder, laid out as the kernel does, links included.
//!
//! Every path here is written as that machine would see it. Anything that fails panics, as suits a test.
#![cfg(unix)]

mod ata;
mod block;
mod buses;
mod usb;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub use ata::AtaDrive;
pub use block::Block;
pub use buses::PCI_ROOT;
pub use usb::UsbDevice;

pub struct Sysroot {
    folder: TempDir,
    last_number: Cell<u32>,
}

impl Default for Sysroot {
    fn default() -> Self {
        Self { folder: TempDir::new().expect("a temporary folder"), last_number: Cell::new(0) }
    }
}

impl Sysroot {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Where `path` really is. Its folder is made.
    pub fn place(&self, path: &str) -> PathBuf {
        let place = self.path().join(path.trim_start_matches('/'));
        fs::create_dir_all(place.parent().expect("a path below the root")).expect("a new folder");
        place
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::write(self.place(path), content).expect("a new file");
    }

    pub fn append(&self, path: &str, line: &str) {
        let before = fs::read_to_string(self.place(path)).unwrap_or_default();
        self.write(path, format!("{before}{line}\n"));
    }

    /// One file for each attribute, each ending in a newline.
    pub fn set(&self, folder: &str, attributes: &[(&str, &str)]) {
        for (name, value) in attributes {
            self.write(&format!("{folder}/{name}"), format!("{value}\n"));
        }
    }

    /// A relative link, as the kernel makes them. It replaces an earlier one.
    pub fn link(&self, path: &str, target: &str) {
        let up = "../".repeat(path.matches('/').count() - 1);
        self.remove(path);
        std::os::unix::fs::symlink(up + target.trim_start_matches('/'), self.place(path)).expect("a new link");
    }

    /// A file, a link or a whole folder, if it is there.
    pub fn remove(&self, path: &str) {
        let place = self.place(path);
        let _ = fs::remove_file(&place).or_else(|_| fs::remove_dir_all(&place));
    }

    /// Adds a line to the table of mounts. `filesystem` is its type, source and options.
    pub fn mount(&self, device_number: &str, point: &str, filesystem: &str) {
        let (id, point) = (self.next_number(), point.replace(' ', r"\040"));
        self.append(
            "/proc/self/mountinfo",
            &format!("{id} 1 {device_number} / {point} rw,relatime shared:1 - {filesystem}"),
        );
    }

    /// For hosts, ports and device numbers, which only have to differ.
    fn next_number(&self) -> u32 {
        self.last_number.set(self.last_number.get() + 1);
        self.last_number.get()
    }
}
