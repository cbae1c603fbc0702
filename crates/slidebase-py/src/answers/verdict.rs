//! The result of checking an answer.

use pyo3::{prelude::*, types::PyTuple};
use slidebase::{Grade, KnownDistance};

/// What someone's moves amount to. It is true if they are accepted, and `str` gives the details.
#[pyclass(frozen, eq, module = "slidebase")]
pub struct Verdict {
    /// `"optimal"`, `"solves"`, `"illegal"`, `"unsolved"` or `"unreadable"`.
    #[pyo3(get)]
    name: String,
    message: String,
    /// The answer's moves, or `None` if it is unreadable or says that the board is unsolvable.
    #[pyo3(get)]
    length: Option<u64>,
    /// How many moves too long a right answer is, if that is known.
    #[pyo3(get)]
    extra: Option<u64>,
    /// The first move that cannot be made, counted from 1.
    #[pyo3(get)]
    illegal_move: Option<u64>,
    /// The fewest moves that the board may need. It is `None` if the board is unsolvable, and for a
    /// wrong answer unless `find_distance` was given.
    #[pyo3(get)]
    at_least: Option<u64>,
    /// The most moves that the board may need, wherever there is an `at_least`.
    #[pyo3(get)]
    at_most: Option<u64>,
    /// Whether the answer is right. It need be shortest only with `require_optimal`.
    #[pyo3(get)]
    accepted: bool,
}

/// Two optimal answers get the same verdict, whatever their lengths.
impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message && self.accepted == other.accepted
    }
}

impl Verdict {
    pub fn from_library(grade: Grade, distance: KnownDistance) -> Self {
        let extra = match grade.verdict {
            slidebase::Verdict::Optimal => Some(0),
            slidebase::Verdict::Solves { extra, .. } => Some(extra),
            _ => None,
        };
        let illegal_move = match grade.verdict {
            slidebase::Verdict::Illegal { number, .. } => Some(number),
            _ => None,
        };
        let (at_least, at_most) = match distance {
            KnownDistance::Exact(distance) => (distance, distance),
            KnownDistance::Between { at_least, at_most } => (Some(at_least), Some(at_most)),
            _ => (None, None),
        };
        Self {
            name: grade.verdict.name().to_owned(),
            message: grade.verdict.to_string(),
            length: grade.length,
            extra,
            illegal_move,
            at_least,
            at_most,
            accepted: grade.passes,
        }
    }
}

#[pymethods]
impl Verdict {
    #[new]
    #[pyo3(signature = (
        name, message, length, extra, illegal_move, at_least=None, at_most=None, accepted=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "a pickle gives one for each field")]
    fn new(
        name: String,
        message: String,
        length: Option<u64>,
        extra: Option<u64>,
        illegal_move: Option<u64>,
        at_least: Option<u64>,
        at_most: Option<u64>,
        accepted: Option<bool>,
    ) -> Self {
        let is_right = matches!(name.as_str(), "optimal" | "solves");
        let accepted = accepted.unwrap_or(is_right);
        Self { name, message, length, extra, illegal_move, at_least, at_most, accepted }
    }

    /// The fewest moves for the board, if `at_least` and `at_most` meet.
    #[getter]
    fn distance(&self) -> Option<u64> {
        if self.at_least == self.at_most { self.at_least } else { None }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Self { name, message, length, extra, illegal_move, at_least, at_most, accepted } = self;
        (name, message, length, extra, illegal_move, at_least, at_most, accepted).into_pyobject(py)
    }

    fn __bool__(&self) -> bool {
        self.accepted
    }

    fn __str__(&self) -> &str {
        &self.message
    }

    fn __repr__(&self) -> String {
        format!("<Verdict: {}>", self.message)
    }
}
