//! The few things about the running system that the standard library doesn't offer.
#![allow(unsafe_code)]

use std::path::{Path, PathBuf};
use std::time::Duration;

/// Above this share of all CPUs, somebody or something is using the machine.
const IDLE_LOAD: f64 = 0.25;

pub(crate) fn is_in_use() -> bool {
    load().is_some_and(|share| share > IDLE_LOAD)
}

pub(crate) struct UserFolders {
    pub(crate) data: PathBuf,
    pub(crate) cache: PathBuf,
}

#[cfg(unix)]
pub(crate) fn user_folders() -> Option<UserFolders> {
    use etcetera::BaseStrategy;
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(UserFolders { data: platform.data_dir(), cache: platform.cache_dir() })
}

/// Without `etcetera`, which needs a DLL that Windows 7 lacks.
#[cfg(windows)]
pub(crate) fn user_folders() -> Option<UserFolders> {
    let folder = |variable| std::env::var_os(variable).map(PathBuf::from);
    Some(UserFolders { data: folder("APPDATA")?, cache: folder("LOCALAPPDATA")? })
}

/// A clock that is never set, and that runs on while the machine sleeps.
#[cfg(unix)]
pub(crate) fn uptime() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    #[cfg(target_os = "linux")]
    let clock = ClockId::Boottime;
    #[cfg(not(target_os = "linux"))]
    let clock = ClockId::Monotonic;
    Duration::try_from(clock_gettime(clock)).unwrap_or_default()
}

#[cfg(windows)]
pub(crate) fn uptime() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// The last minute's load average, for each CPU.
#[cfg(unix)]
fn load() -> Option<f64> {
    let mut average = 0.0;
    // SAFETY: it writes at most the one number that there is room for.
    let written = unsafe { libc::getloadavg(&raw mut average, 1) };
    let cpus = std::thread::available_parallelism().ok()?;
    (written == 1).then(|| average / cpus.get() as f64)
}

/// The share of the time since the last call that the CPUs were busy.
#[cfg(windows)]
fn load() -> Option<f64> {
    use std::sync::Mutex;

    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::GetSystemTimes;

    static LAST: Mutex<(u64, u64)> = Mutex::new((0, 0));
    let [mut idle, mut kernel, mut user] = [FILETIME::default(); 3];
    // SAFETY: the three pointers are to values that outlive the call.
    if unsafe { GetSystemTimes(&raw mut idle, &raw mut kernel, &raw mut user) } == 0 {
        return None;
    }
    let ticks = |time: FILETIME| (u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime);
    // Kernel time includes idle time.
    let now = (ticks(idle), ticks(kernel) + ticks(user));
    let before = std::mem::replace(&mut *LAST.lock().ok()?, now);
    let total = now.1.saturating_sub(before.1);
    (total > 0).then(|| 1.0 - now.0.saturating_sub(before.0) as f64 / total as f64)
}

/// Whether this user may make files in a folder. Nothing is written to find out.
#[cfg(unix)]
pub(crate) fn check_writable(folder: &Path) -> std::io::Result<()> {
    use rustix::fs::Access;
    Ok(rustix::fs::access(folder, Access::WRITE_OK | Access::EXEC_OK)?)
}

/// Windows can only tell by trying, which the test does.
#[cfg(windows)]
pub(crate) fn check_writable(_folder: &Path) -> std::io::Result<()> {
    Ok(())
}

/// glibc gives each thread an arena of its own, and keeps them all: an agent would grow with every job.
pub(crate) fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only changes a setting of the allocator.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Hands the memory that a job has freed back to the system.
pub(crate) fn release_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only gives back pages that hold no allocation.
    unsafe {
        libc::malloc_trim(0);
    }
}
