//! What Linux and macOS do alike.

use std::fs::File;
use std::io;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;

use benchfleet_proto::units::Bytes;
use rustix::io::Errno;
use rustix::time::{ClockId, clock_gettime};

use super::Space;

/// Fails if anything has that name, a symbolic link included.
pub(in crate::workload) fn create_new(path: &Path) -> io::Result<File> {
    survive_file_size_limit();
    File::options().read(true).write(true).create_new(true).mode(0o600).open(path)
}

/// Makes a write past `ulimit -f` an error, where it would end the process.
#[allow(unsafe_code)]
fn survive_file_size_limit() {
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

pub(in crate::workload) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

pub(in crate::workload) fn write_at(file: &File, buffer: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(buffer, offset)
}

/// Empties the drive's own cache too: on macOS `sync_all` is `F_FULLFSYNC`, which a share may not know.
pub(in crate::workload) fn flush(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if Errno::from_io_error(&error) == Some(Errno::NOTSUP) => Ok(rustix::fs::fsync(file)?),
        flushed => flushed,
    }
}

/// Makes the names in a folder durable.
pub(in crate::workload) fn flush_folder(folder: &Path) -> io::Result<()> {
    flush(&File::open(folder)?)
}

pub(in crate::workload) fn space(folder: &Path) -> io::Result<Space> {
    let volume = rustix::fs::statvfs(folder)?;
    let bytes = |blocks: u64| Bytes(blocks.saturating_mul(volume.f_frsize));
    Ok(Space { total: bytes(volume.f_blocks), free: bytes(volume.f_bavail) })
}

/// User and system time of the calling thread.
pub(in crate::workload) fn thread_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
