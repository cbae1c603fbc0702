//! All reading and writing through C's raw pointers. `name` is always the argument's name in the header.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    slice,
};

use crate::status::{Failure, SB_ERROR_ARGUMENT, SB_ERROR_BUFFER};

/// An argument that must not be null.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| null(name))
}

fn null(name: &str) -> Failure {
    Failure::new(SB_ERROR_ARGUMENT, format!("`{name}` is NULL"))
}

/// The place for a new handle. It is null from here on, so C can free it even if the call fails.
pub fn handle_slot<'a, T>(
    slot: Option<&'a mut MaybeUninit<Option<Box<T>>>>,
    name: &str,
) -> Result<&'a mut Option<Box<T>>, Failure> {
    Ok(required(slot, name)?.write(None))
}

/// An array of the caller's.
///
/// # Safety
///
/// `start` is null, or points to `length` bytes that do not change during `'a`.
pub unsafe fn bytes<'a>(start: *const u8, length: usize, name: &str) -> Result<&'a [u8], Failure> {
    if start.is_null() {
        return Err(null(name));
    }
    // A negative `int` arrives as such a length, which no slice may have.
    if isize::try_from(length).is_err() {
        return Err(Failure::new(SB_ERROR_ARGUMENT, format!("`{name}` has a negative length")));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(start, length) })
}

/// A string of the caller's, unless it is null.
///
/// # Safety
///
/// `start` is null, or points to a string that ends in a NUL and does not change during `'a`.
pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>, Failure> {
    if start.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    match unsafe { CStr::from_ptr(start) }.to_str() {
        Ok(text) => Ok(Some(text)),
        Err(_) => Err(Failure::new(SB_ERROR_ARGUMENT, format!("`{name}` is not UTF-8"))),
    }
}

/// An array of the caller's that a result is written to.
pub struct Buffer {
    start: *mut u8,
    capacity: usize,
    name: &'static str,
}

impl Buffer {
    /// # Safety
    ///
    /// `start` is null, or `capacity` bytes can be written there for as long as the buffer lives.
    pub unsafe fn new(
        start: *mut u8,
        capacity: usize,
        name: &'static str,
    ) -> Result<Self, Failure> {
        if start.is_null() {
            return Err(null(name));
        }
        Ok(Self { start, capacity, name })
    }

    /// Writes all of `result`, or nothing.
    pub fn write(self, result: &[u8]) -> Result<(), Failure> {
        let Self { start, capacity, name } = self;
        let needed = result.len();
        if needed > capacity {
            let message = format!("`{name}` has room for {capacity} bytes, and needs {needed}");
            return Err(Failure::new(SB_ERROR_BUFFER, message));
        }
        // SAFETY: the caller of `new` vouched for `capacity` bytes, and this writes no more.
        unsafe { start.copy_from(result.as_ptr(), needed) };
        Ok(())
    }
}
