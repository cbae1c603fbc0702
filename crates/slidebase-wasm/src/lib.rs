//! The module that `wasm.js` drives: a request goes in through a buffer, and `host` takes its answer.
//!
//! An instance holds one solver at most, so JavaScript's collector frees a table with its instance.

mod boards;
mod fields;
mod games;
mod grading;
mod host;
mod json;
mod question;
mod session;

use std::cell::RefCell;

use crate::{fields::Fields, session::Session};

thread_local! {
    /// Holds a request, or a table on its way in.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

// SAFETY, for each `no_mangle` below: nothing else in the module has these names.

/// Makes room for a request of this length, and returns where to write it; null if there is none.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        if buffer.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Keeps the buffer as the table for the next `open`.
#[unsafe(no_mangle)]
extern "C" fn keep_table() {
    let table = BUFFER.take();
    SESSION.with_borrow_mut(|session| session.table = Some(table));
}

/// Gives the host the answer to the request in the buffer, or its failure, and says which.
#[unsafe(no_mangle)]
extern "C" fn respond() -> bool {
    // `wasm.js` writes sound JSON. Anything else names no job, which is an error.
    let fields: Fields =
        BUFFER.with_borrow(|json| serde_json::from_slice(json).unwrap_or_default());
    SESSION.with_borrow_mut(|session| {
        let outcome = session.serve(&fields);
        let is_answer = outcome.is_ok();
        let text = outcome.or_else(|error| json::write(session.failure(&fields, error.as_ref())));
        let text = text.unwrap_or_default();
        host::answer(text.as_ptr(), text.len());
        is_answer
    })
}
