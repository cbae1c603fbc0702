//! Memory whose amount the caller chooses.
//!
//! Rust aborts the process when an allocation fails. These functions raise `MemoryError` instead.

use std::hint::black_box;

use pyo3::{exceptions::PyMemoryError, prelude::*};

/// An empty vector with room for `count` items.
pub fn reserve<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| out_of_memory(count, size_of::<T>()))?;
    Ok(items)
}

/// Checks that the system would grant the memory that other code is about to take.
pub fn check_room(count: usize, bytes_each: usize) -> PyResult<()> {
    let room = reserve::<u8>(count.saturating_mul(bytes_each));
    // The compiler would remove an allocation that is never used, and assume that it succeeded.
    match black_box(room) {
        Ok(_) => Ok(()),
        Err(_) => Err(out_of_memory(count, bytes_each)),
    }
}

/// Converts each item of a Python iterable. `convert` also gets the item's index.
pub fn collect<'py, T>(
    iterable: &Bound<'py, PyAny>,
    mut convert: impl FnMut(usize, Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let iterator = iterable.try_iter()?;
    let (expected_count, _) = iterator.size_hint();
    let mut items = reserve(expected_count)?;
    for (index, item) in iterator.enumerate() {
        // The iterable may be endless.
        iterable.py().check_signals()?;
        items.try_reserve(1).map_err(|_| out_of_memory(index + 1, size_of::<T>()))?;
        items.push(convert(index, item?)?);
    }
    Ok(items)
}

fn out_of_memory(count: usize, bytes_each: usize) -> PyErr {
    let megabytes = (count as u128 * bytes_each as u128).div_ceil(1_000_000);
    PyMemoryError::new_err(format!("not enough memory: this needs at least {megabytes} MB"))
}
