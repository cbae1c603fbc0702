//! Ending a long call from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use slidebase::Error;

use crate::status::Failure;

/// A switch with which another thread ends long calls. Several calls may share one.
#[derive(Default)]
pub struct Cancel {
    is_triggered: Arc<AtomicBool>,
}

/// Makes a switch that is not triggered. It never returns NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sb_cancel_new() -> Box<Cancel> {
    Box::default()
}

/// Makes each call that has this switch, now or later, return SB_ERROR_CANCELLED, unless it is just
/// finishing. It does not wait for them, and their solvers and games stay usable. A switch cannot be
/// reset. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sb_cancel_trigger(cancel: Option<&Cancel>) {
    if let Some(cancel) = cancel {
        cancel.is_triggered.store(true, Relaxed);
    }
}

/// Frees a switch, once the calls that were given it have returned.
#[unsafe(no_mangle)]
pub extern "C" fn sb_cancel_free(cancel: Option<Box<Cancel>>) {
    drop(cancel);
}

/// A call's switch, in the form that the library's `stop_when` takes. If it is already triggered the
/// call fails here, since a look-up would never ask.
pub fn stop_condition(
    cancel: Option<&Cancel>,
) -> Result<impl Fn() -> bool + Send + Sync + 'static, Failure> {
    let flag = cancel.map(|cancel| cancel.is_triggered.clone());
    let is_triggered = move || flag.as_ref().is_some_and(|flag| flag.load(Relaxed));
    if is_triggered() {
        return Err(Error::Stopped.into());
    }
    Ok(is_triggered)
}
