//! Leaves no half-written file behind when a signal ends the process.
//!
//! Where that cannot be done, the next write in the same directory removes the file.

#[cfg(unix)]
pub use unix::tidy_up;

/// Only Unix has signals to watch for.
#[cfg(not(unix))]
pub fn tidy_up() {}

#[cfg(unix)]
mod unix {
    use std::{
        sync::mpsc::{self, Sender},
        thread,
    };

    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// The watching thread needs little stack, and address space may be capped.
    const STACK_BYTES: usize = 64 << 10;

    /// From now on, Ctrl-C and its like first remove this process's unfinished files.
    pub fn tidy_up() {
        // The thread installs the handlers itself. If it cannot start, the signals then keep working.
        let (ready, is_ready) = mpsc::channel();
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || watch(&ready));
        let _ = is_ready.recv();
    }

    fn watch(ready: &Sender<()>) {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        let _ = ready.send(());
        for signal in signals.forever() {
            slidebase::internal::discard_unfinished();
            let _ = emulate_default_handler(signal);
        }
    }
}
