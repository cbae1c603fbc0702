//! The exception for each error.

use std::{fmt::Display, io};

use pyo3::{
    create_exception,
    exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError},
    prelude::*,
};
use slidebase::Error;

create_exception!(slidebase, TableError, PyOSError, "A table is damaged.");

const QUICK: &str = "; Solver.quick gives a short path at once";

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error {
        Error::Damaged { .. } => TableError::new_err(message + "; restore it, or build it again"),
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::TimedOut { .. } => PyTimeoutError::new_err(message + QUICK),
        Error::TooHard { .. } => PyValueError::new_err(message + QUICK),
        _ => PyValueError::new_err(message),
    }
}

/// The exception for a bad board among many.
pub fn in_row(row: usize, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("row {row}: {cause}"))
}
