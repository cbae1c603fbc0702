//! The exception for each error.

use std::{fmt::Display, io};

use pyo3::{
    create_exception,
    exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError},
    prelude::*,
};
use slidebase::Error;

create_exception!(slidebase, TableError, PyOSError, "A table is damaged.");

const QUICK_ADVICE: &str = "; Solver.quick gives a short path at once";

pub fn to_exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error {
        Error::Damaged { .. } => TableError::new_err(message + "; restore it, or build it again"),
        // The kind chooses the subclass of `OSError`, such as `FileNotFoundError`.
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::TimedOut { .. } => PyTimeoutError::new_err(message + QUICK_ADVICE),
        Error::TooHard { .. } => PyValueError::new_err(message + QUICK_ADVICE),
        _ => PyValueError::new_err(message),
    }
}

/// The exception for one bad item among many.
pub fn bad_row(row: usize, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("row {row}: {cause}"))
}

/// The exception for a call that takes one board, and may have been given many.
pub fn not_one_board(problem: &str) -> PyErr {
    let advice = "for many boards call paths, distances, hints or bounds";
    PyValueError::new_err(format!("{problem}; {advice}"))
}
