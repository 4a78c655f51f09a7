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
    static LAST: std::sync::Mutex<CpuTime> = std::sync::Mutex::new(CpuTime { busy: 0.0, total: 0.0 });
    let now = cpu_time()?;
    let CpuTime { busy, total } = now.since(std::mem::replace(&mut *LAST.lock().ok()?, now));
    (total > 0.0).then(|| busy / total)
}

/// Seconds since the boot, of all CPUs together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CpuTime {
    pub(crate) busy: f64,
    pub(crate) total: f64,
}

impl CpuTime {
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self { busy: self.busy - earlier.busy, total: self.total - earlier.total }
    }
}

/// Time that a hypervisor gave to others counts as busy, and waiting for a drive as idle.
#[cfg(target_os = "linux")]
pub(crate) fn cpu_time() -> Option<CpuTime> {
    let stat = std::fs::read_to_string("/proc/stat").ok()?;
    let seconds = |ticks: &str| Some(ticks.parse::<f64>().ok()? / rustix::param::clock_ticks_per_second() as f64);
    let times: Vec<f64> = stat.split_whitespace().skip(1).take(8).map_while(seconds).collect();
    let total = times.iter().sum();
    Some(CpuTime { busy: total - times.get(3)? - times.get(4)?, total })
}

#[cfg(target_os = "macos")]
pub(crate) fn cpu_time() -> Option<CpuTime> {
    let (mut ticks, mut count) = ([0_u32; libc::CPU_STATE_MAX as usize], libc::HOST_CPU_LOAD_INFO_COUNT);
    // SAFETY: it writes at most `count` numbers, which `ticks` has room for.
    #[allow(deprecated)]
    let status = unsafe {
        libc::host_statistics(
            libc::mach_host_self(),
            libc::HOST_CPU_LOAD_INFO,
            ticks.as_mut_ptr().cast(),
            &raw mut count,
        )
    };
    let seconds = ticks.map(|ticks| f64::from(ticks) / rustix::param::clock_ticks_per_second() as f64);
    let total = seconds.iter().sum();
    (status == 0).then(|| CpuTime { busy: total - seconds[libc::CPU_STATE_IDLE as usize], total })
}

#[cfg(windows)]
pub(crate) fn cpu_time() -> Option<CpuTime> {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::GetSystemTimes;

    let [mut idle, mut kernel, mut user] = [FILETIME::default(); 3];
    // SAFETY: the three pointers are to values that outlive the call.
    if unsafe { GetSystemTimes(&raw mut idle, &raw mut kernel, &raw mut user) } == 0 {
        return None;
    }
    let seconds =
        |time: FILETIME| ((u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime)) as f64 / 1e7;
    // Kernel time includes idle time.
    let total = seconds(kernel) + seconds(user);
    Some(CpuTime { busy: total - seconds(idle), total })
}

/// How many of this process's arguments are the agent's. The controller's program puts its own before them.
#[cfg(unix)]
static OWN_ARGUMENTS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();

#[cfg(unix)]
pub(crate) fn note_own_arguments(count: usize) {
    OWN_ARGUMENTS.get_or_init(|| count);
}

/// Starts the agent's program once more, up to the agent's first argument.
#[cfg(unix)]
pub(crate) fn own_program() -> std::io::Result<std::process::Command> {
    // This link holds even after an upgrade has replaced the file.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let before_ours = std::env::args_os().len().saturating_sub(OWN_ARGUMENTS.get().copied().unwrap_or(usize::MAX));
    let mut command = std::process::Command::new(program);
    command.args(std::env::args_os().skip(1).take(before_ours));
    Ok(command)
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

/// Whether this user may read a file or a device. It is not opened, which could wake a drive or close a tray.
#[cfg(unix)]
pub(crate) fn check_readable(path: &Path) -> std::io::Result<()> {
    Ok(rustix::fs::access(path, rustix::fs::Access::READ_OK)?)
}

#[cfg(windows)]
pub(crate) fn check_readable(path: &Path) -> std::io::Result<()> {
    path.metadata().map(drop)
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
