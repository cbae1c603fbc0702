//! The exception for each error.

use std::{fmt::Display, io};

use pyo3::{
    create_exception,
    exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError},
    prelude::*,
};
use slidebase::{Error, Grid, Notation, Remedy, Solution, record::Unproved};

create_exception!(slidebase, TableError, PyOSError, "A table is damaged.");

pub fn to_exception(error: impl Into<Error>) -> PyErr {
    make_exception(&error.into(), None)
}

/// The same for a search from `board`. If that gave up, its best path is written in `notation`.
pub fn to_exception_about(error: &Error, board: Grid, notation: Notation) -> PyErr {
    let unproved = Unproved::new(error, board, notation);
    make_exception(error, unproved.map(|unproved| unproved.moves))
}

fn make_exception(error: &Error, best_moves: Option<String>) -> PyErr {
    let message = describe(error);
    match error {
        Error::Damaged { .. } => TableError::new_err(message),
        // The kind chooses the subclass of `OSError`, such as `FileNotFoundError`.
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::TimedOut { best, .. } => {
            with_bounds(PyTimeoutError::new_err(message), best, best_moves)
        }
        Error::TooHard { best, .. } => {
            with_bounds(PyValueError::new_err(message), best, best_moves)
        }
        _ => PyValueError::new_err(message),
    }
}

/// An error's message, and the library's remedy in this package's own calls.
fn describe(error: &Error) -> String {
    let remedy = match error.remedy() {
        Some(Remedy::QuickPath) => "Solver.quick gives a short path at once",
        Some(Remedy::RestoreFile) => "restore it, or build it again",
        Some(Remedy::Upgrade) => "upgrade slidebase or, if the file is damaged, build it again",
        Some(Remedy::Build) => "delete the file, and the next call builds it again",
        Some(Remedy::Size) => "the keyword is size",
        Some(Remedy::Apply) => "Solver.apply plays moves",
        _ => return error.to_string(),
    };
    format!("{error}; {remedy}")
}

/// Adds what a search had found as attributes, which an exception's pickle keeps.
fn with_bounds(exception: PyErr, best: &Solution, moves: Option<String>) -> PyErr {
    // Attaching fails only while the interpreter shuts down, when nobody will read them.
    let outcome = Python::try_attach(|py| {
        let instance = exception.value(py);
        instance.setattr("at_least", best.at_least())?;
        instance.setattr("at_most", best.len())?;
        instance.setattr("moves", moves)
    });
    match outcome {
        Some(Err(failure)) => failure,
        _ => exception,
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
