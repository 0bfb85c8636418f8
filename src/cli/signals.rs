//! Putting off SIGINT, SIGTERM and SIGHUP during work that must not be cut short.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

/// What shells give for a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_ARRIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While one exists, a signal only sets a flag. At other times it ends the process as usual.
pub struct Hold {
    was_fatal: bool,
}

impl Hold {
    pub fn begin() -> Self {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            for &signal in SIGNALS.iter().filter(|signal| !is_ignored(**signal)) {
                flag::register_conditional_default(signal, IS_FATAL.clone())
                    .and_then(|_| flag::register(signal, HAS_ARRIVED.clone()))
                    .expect("these signals can be caught");
            }
        });
        Self { was_fatal: IS_FATAL.swap(false, Ordering::SeqCst) }
    }

    /// Set once a signal has arrived, for work that can stop early.
    pub fn flag(&self) -> &AtomicBool {
        &HAS_ARRIVED
    }

    /// Says whether a signal arrived.
    pub fn end(self) -> bool {
        drop(self);
        HAS_ARRIVED.load(Ordering::SeqCst)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        IS_FATAL.store(self.was_fatal, Ordering::SeqCst);
    }
}

/// As SIGHUP is under `nohup`. A handler would undo that.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills in `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
