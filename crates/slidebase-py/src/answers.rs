//! The answers that have more than one part.

use pyo3::prelude::*;

/// How many moves are left, and every first move of a shortest path.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Hint {
    /// The fewest moves left.
    pub distance: u32,
    /// The best moves. A solved board has none.
    pub moves: Vec<String>,
}

#[pymethods]
impl Hint {
    fn __repr__(&self) -> String {
        format!("Hint(distance={}, moves={:?})", self.distance, self.moves).replace('"', "'")
    }
}

/// What someone's moves amount to. It is true if they are right, shortest or not, and `str` gives
/// the details.
#[pyclass(frozen, eq, module = "slidebase")]
#[derive(PartialEq)]
pub struct Verdict(pub slidebase::Verdict);

#[pymethods]
impl Verdict {
    /// `"optimal"`, `"solves"`, `"illegal"` or `"unsolved"`.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Whether the answer is right, shortest or not.
    #[getter]
    fn accepted(&self) -> bool {
        self.0.is_accepted()
    }

    fn __bool__(&self) -> bool {
        self.0.is_accepted()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict: {}>", self.0)
    }
}
