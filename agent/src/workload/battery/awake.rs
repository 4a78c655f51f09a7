//! Keeps the machine from sleeping. No setting changes, and the hold ends with the agent.

#[cfg(unix)]
use std::process::{Child, Command, Stdio};

/// A helper that holds the machine awake until its input closes.
#[cfg(unix)]
pub(super) struct Awake(Option<Child>);

#[cfg(unix)]
impl Awake {
    #[cfg(target_os = "linux")]
    const HELPER: &[&str] =
        &["systemd-inhibit", "--what=idle:sleep", "--who=benchfleet", "--why=A battery test", "cat"];
    #[cfg(target_os = "macos")]
    const HELPER: &[&str] = &["/usr/bin/caffeinate", "-i", "cat"];

    pub(super) fn hold() -> Self {
        let mut helper = Command::new(Self::HELPER[0]);
        helper.args(&Self::HELPER[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self(helper.spawn().ok())
    }

    pub(super) fn is_held(&mut self) -> bool {
        self.0.as_mut().is_some_and(|helper| matches!(helper.try_wait(), Ok(None)))
    }
}

#[cfg(unix)]
impl Drop for Awake {
    fn drop(&mut self) {
        let _ = self.0.as_mut().map(Child::wait);
    }
}

/// It holds for the thread that made it.
#[cfg(windows)]
pub(super) struct Awake(bool);

#[cfg(windows)]
impl Awake {
    pub(super) fn hold() -> Self {
        Self(Self::require(windows_sys::Win32::System::Power::ES_SYSTEM_REQUIRED))
    }

    #[allow(unsafe_code)]
    fn require(flags: u32) -> bool {
        use windows_sys::Win32::System::Power::{ES_CONTINUOUS, SetThreadExecutionState};
        // SAFETY: it takes only flags.
        unsafe { SetThreadExecutionState(ES_CONTINUOUS | flags) != 0 }
    }

    pub(super) fn is_held(&mut self) -> bool {
        self.0
    }
}

#[cfg(windows)]
impl Drop for Awake {
    fn drop(&mut self) {
        Self::require(0);
    }
}
