//! Lets searches save their progress, and leaves no half-written file behind, when a signal ends the
//! process.
//!
//! Where that cannot be done, the next write in the same directory removes the file.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    process,
    sync::{
        Once, RwLock, RwLockReadGuard,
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

/// From now on, Ctrl-C and its like first let work save itself, and remove unfinished files.
pub fn stop_cleanly_on_signal() {
    static WATCHER: Once = Once::new();
    WATCHER.call_once(system::start_watching);
}

/// Readies the process for its end. No new work starts while the guard lives.
fn wind_up() -> impl Sized {
    IS_ENDING.store(true, Relaxed);
    let all_work_is_saved = WORK.write();
    slidebase::discard_unfinished();
    all_work_is_saved
}
