//! Leaves no half-written file behind when the user ends the process.

/// From now on, Ctrl-C and its like first remove this process's unfinished files.
#[cfg(unix)]
pub fn tidy_up() {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };
    let watch = |ready: std::sync::mpsc::Sender<()>| {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        drop(ready);
        for signal in signals.forever() {
            slidebase::internal::discard_unfinished();
            let _ = emulate_default_handler(signal);
        }
    };
    // If this fails, the next write in that directory removes them.
    let (ready, wait) = std::sync::mpsc::channel();
    let _ = std::thread::Builder::new().stack_size(64 << 10).spawn(move || watch(ready));
    let _ = wait.recv();
}

/// Elsewhere, the next write in that directory removes them.
#[cfg(not(unix))]
pub fn tidy_up() {}
