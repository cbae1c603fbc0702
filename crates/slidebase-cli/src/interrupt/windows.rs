//! Watches for Ctrl-C, Ctrl-Break and the closing of the console.

use std::mem;

use windows_sys::{
    Win32::{Foundation::FALSE, System::Console::SetConsoleCtrlHandler},
    core::BOOL,
};

pub fn start_watching() {
    let add = BOOL::from(true);
    // SAFETY: the handler is a plain function, so it is valid for as long as the process lives.
    #[allow(unsafe_code)]
    unsafe {
        SetConsoleCtrlHandler(Some(on_event), add);
    }
}

/// Windows calls this on a thread of its own. It then calls the default handler, which ends the process
/// with the usual status.
extern "system" fn on_event(_event: u32) -> BOOL {
    // The guard must last until that end.
    mem::forget(super::wind_up());
    FALSE
}
