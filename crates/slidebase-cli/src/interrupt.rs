//! Lets searches save their progress, and leaves no half-written file behind, when a signal ends the
//! process.
//!
//! Where that cannot be done, the next write in the same directory removes the file.

use std::{
    process,
    sync::{
        RwLock, RwLockReadGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

static IS_ENDING: AtomicBool = AtomicBool::new(false);
/// Work that must save its progress holds this for reading, and a signal waits to write it.
static WORK: RwLock<()> = RwLock::new(());

/// Whether a signal has come, so that work should stop.
pub fn is_ending() -> bool {
    IS_ENDING.load(Relaxed)
}

/// While the guard lives, a signal waits. Its holder must stop once [`is_ending`]. There is none if a
/// signal is waiting already.
pub fn delay_ending() -> Option<RwLockReadGuard<'static, ()>> {
    WORK.try_read().ok()
}

/// If a signal is ending the process, waits for that, so that the parent sees the signal and not an
/// exit code.
pub fn wait_if_ending() {
    while is_ending() {
        thread::park();
    }
}

/// Whether this is a container's first process. The system drops every signal that it does not handle.
pub fn is_first_process() -> bool {
    process::id() == 1
}

#[cfg(unix)]
pub use unix::stop_cleanly_on_signal;

/// Only Unix has signals to watch for.
#[cfg(not(unix))]
pub fn stop_cleanly_on_signal() {}

#[cfg(unix)]
mod unix {
    use std::{
        ffi::c_int,
        mem, process, ptr,
        sync::{
            Once,
            mpsc::{self, Sender},
        },
        thread,
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// The signals by which a user, a terminal or a scheduler ends a process.
    const ENDING_SIGNALS: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

    /// The watching thread needs little stack, and address space may be capped.
    const STACK_BYTES: usize = 64 << 10;

    /// A shell reports an end by a signal as this, plus the signal's number.
    const STATUS_OF_SIGNALS: c_int = 128;

    /// From now on, Ctrl-C and its like first let work save itself, and remove unfinished files.
    pub fn stop_cleanly_on_signal() {
        static WATCHER: Once = Once::new();
        WATCHER.call_once(start_watching);
    }

    fn start_watching() {
        // The thread installs the handlers itself. If it cannot start, the signals then keep working.
        let (ready, is_ready) = mpsc::channel();
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || watch(&ready));
        let _ = is_ready.recv();
    }

    fn watch(ready: &Sender<()>) {
        // A signal that the parent has set to be ignored, as `nohup` and a script's `&` do, stays so.
        let watched = ENDING_SIGNALS.into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = Signals::new(watched) else { return };
        let _ = ready.send(());
        for signal in signals.forever() {
            super::IS_ENDING.store(true, super::Relaxed);
            let _all_work_is_saved = super::WORK.write();
            slidebase::discard_unfinished();
            if super::is_first_process() {
                process::exit(STATUS_OF_SIGNALS + signal);
            }
            let _ = emulate_default_handler(signal);
        }
    }

    #[allow(unsafe_code)]
    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: this C struct holds only numbers and optional pointers, so all zeros is a valid value.
        let mut current: libc::sigaction = unsafe { mem::zeroed() };
        // SAFETY: with no new action, the call changes nothing, and only writes to `current`.
        let status = unsafe { libc::sigaction(signal, ptr::null(), &mut current) };
        status == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
