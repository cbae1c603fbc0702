//! Watches for the signals that end a process.

use std::{
    ffi::c_int,
    mem, process, ptr,
    sync::mpsc::{self, Sender},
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

pub fn start_watching() {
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
        let _no_more_work = super::wind_up();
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
