//! The C library: a thin layer over the `slidebase` crate. `docs/c.md` is its manual.
//!
//! The header is generated from this crate, so the comments on its public items are written for C.
//! `header/cbindgen.toml` has the rules that hold for every call. No released name, number or layout
//! may change.
//!
//! Each call runs inside `status::report`, which turns an error or a panic into a status. A pointer to
//! one value arrives as an `Option` of a reference or a `Box`, which has the same layout. Only arrays,
//! strings and the options need `unsafe`, which is in `pointers`.

#![allow(unsafe_code, reason = "C calls these functions by name, with raw pointers")]

#[cfg(all(panic = "abort", not(target_family = "wasm")))]
compile_error!("build with `panic = \"unwind\"`, or a panic would end the host program");

// The header declares the calls in the order of these modules.
mod solver;

mod questions;
mod shuffle;

mod game;

mod cancel;
mod options;
mod path;
mod pointers;
mod status;

use std::ffi::c_char;

/// The library's version, such as "0.2.0". The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn sb_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
