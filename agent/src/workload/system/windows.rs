//! Unbuffered I/O on Windows.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::Arc;
use std::time::Duration;

use benchfleet_proto::test::disk::Cache;
use benchfleet_proto::units::Bytes;
use windows_sys::Win32::Foundation::{FILETIME, GENERIC_READ, GENERIC_WRITE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::{
    COMPRESSION_FORMAT_NONE, FILE_FLAG_NO_BUFFERING, FILE_FLAG_OVERLAPPED, FILE_SHARE_DELETE, FILE_SHARE_READ,
    FILE_SHARE_WRITE, GetDiskFreeSpaceExW, ReOpenFile,
};
use windows_sys::Win32::System::IO::DeviceIoControl;
use windows_sys::Win32::System::Ioctl::FSCTL_SET_COMPRESSION;
use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};

use super::{Space, Traffic};

/// Fails if anything has that name, a link included.
pub(in crate::workload) fn create_new(path: &Path) -> io::Result<File> {
    let file =
        File::options().read(true).write(true).create_new(true).custom_flags(FILE_FLAG_NO_BUFFERING).open(path)?;
    turn_compression_off(&file);
    Ok(file)
}

/// A file inherits compression from its folder, and is then cached and synchronous. A file system
/// that refuses the request has no compression.
fn turn_compression_off(file: &File) {
    let format = COMPRESSION_FORMAT_NONE;
    let (input, length, mut returned) = ((&raw const format).cast(), size_of_val(&format) as u32, 0);
    let handle = file.as_raw_handle();
    // SAFETY: the handle is open and synchronous, and the pointers are to locals of the stated size.
    unsafe { DeviceIoControl(handle, FSCTL_SET_COMPRESSION, input, length, null_mut(), 0, &mut returned, null_mut()) };
}

/// A handle that uses or bypasses the cache. Each thread needs its own, since calls on one handle take turns.
pub(in crate::workload) fn reopen(file: &Arc<File>, cache: Cache) -> io::Result<Arc<File>> {
    reopen_with(file, cache, 0).map(Arc::new)
}

/// A handle for a completion port.
pub(in crate::workload) fn reopen_overlapped(file: &File, cache: Cache) -> io::Result<File> {
    reopen_with(file, cache, FILE_FLAG_OVERLAPPED)
}

fn reopen_with(file: &File, cache: Cache, flags: u32) -> io::Result<File> {
    let flags = if cache == Cache::Bypass { flags | FILE_FLAG_NO_BUFFERING } else { flags };
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handle is open for as long as `file` is borrowed.
    let handle = unsafe { ReOpenFile(file.as_raw_handle(), GENERIC_READ | GENERIC_WRITE, sharing, flags) };
    if handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, and nothing else owns it.
    Ok(unsafe { File::from_raw_handle(handle) })
}

pub(in crate::workload) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    if file.seek_read(buffer, offset)? < buffer.len() { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}

pub(in crate::workload) fn write_at(file: &File, buffer: &[u8], offset: u64) -> io::Result<()> {
    if file.seek_write(buffer, offset)? < buffer.len() { Err(ErrorKind::WriteZero.into()) } else { Ok(()) }
}

/// Empties the drive's own cache too.
pub(in crate::workload) fn flush(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Flushing a file makes its name durable too.
pub(in crate::workload) fn flush_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub(in crate::workload) fn space(folder: &Path) -> io::Result<Space> {
    // A share's path must end in a backslash.
    let name: Vec<u16> = folder.join("").as_os_str().encode_wide().chain([0]).collect();
    let (mut free, mut total) = (0, 0);
    // SAFETY: the name ends in a zero, and the other pointers are to locals or may be null.
    if unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, &mut total, null_mut()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Space { total: Bytes(total), free: Bytes(free) })
}

/// User and system time of the calling thread. It moves in steps of about 16 ms.
pub(in crate::workload) fn thread_cpu_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the current thread's handle is always valid, and the pointers are to locals.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut created, &mut exited, &mut kernel, &mut user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
}

/// A RAM disk is an ordinary device here, which only the inventory can tell.
pub(in crate::workload) fn is_in_memory(_file: &File) -> bool {
    false
}

/// A drive's counters are not read on Windows.
pub(in crate::workload) fn drive_traffic(_file: &File, _devices: &[String]) -> Option<Traffic> {
    None
}

/// The system's allocator does this unasked.
pub(in crate::workload) fn release_free_memory() {}
