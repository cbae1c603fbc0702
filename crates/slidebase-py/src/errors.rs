//! The exception for each error.

use std::{fmt::Display, io};

use pyo3::{
    create_exception,
    exceptions::{PyMemoryError, PyOSError, PyValueError},
    prelude::*,
};
use slidebase::Error;

create_exception!(slidebase, TableError, PyOSError, "A table is damaged.");

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error {
        Error::Damaged { .. } => TableError::new_err(message + "; restore it, or build it again"),
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The exception for a bad board among many.
pub fn in_row(row: usize, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("row {row}: {cause}"))
}
