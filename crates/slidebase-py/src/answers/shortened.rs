//! The result of shortening some moves.

use pyo3::prelude::*;
use slidebase::{Grid, Notation};

use crate::memory;

/// Moves that lead to the same board as some others, and are no more.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Shortened {
    /// The new moves.
    moves: String,
    /// How many they are.
    length: usize,
    /// How many moves were given.
    original_length: usize,
    /// Where the given moves lost time, in order and not overlapping. The new moves save at least as
    /// much as all of these together.
    stretches: Vec<Stretch>,
}

impl Shortened {
    pub fn from_library(shortened: &slidebase::Shortened, board: Grid, notation: Notation) -> Self {
        let convert = |stretch| Stretch::from_library(stretch, notation);
        Self {
            moves: shortened.path.spell(board, notation).to_string(),
            length: shortened.path.len(),
            original_length: shortened.original_length,
            stretches: shortened.stretches.iter().map(convert).collect(),
        }
    }
}

#[pymethods]
impl Shortened {
    #[new]
    fn new(
        moves: String,
        length: usize,
        original_length: usize,
        #[pyo3(from_py_with = memory::extract_list)] stretches: Vec<Stretch>,
    ) -> Self {
        Self { moves, length, original_length, stretches }
    }

    fn __getnewargs__(&self) -> (&str, usize, usize, Vec<Stretch>) {
        (&self.moves, self.length, self.original_length, self.stretches.clone())
    }

    fn __repr__(&self) -> String {
        let Self { moves, length, original_length, .. } = self;
        let stretches: Vec<_> = self.stretches.iter().map(Stretch::__repr__).collect();
        format!(
            "Shortened(moves='{moves}', length={length}, original_length={original_length}, stretches=[{}])",
            stretches.join(", ")
        )
    }
}

/// Some moves in a row, and a shorter way to the same board.
#[pyclass(frozen, eq, get_all, from_py_object, module = "slidebase")]
#[derive(Clone, PartialEq)]
pub struct Stretch {
    /// Its first move, counted from 1.
    first: usize,
    /// Its last move.
    last: usize,
    /// The shorter way. It is empty if the stretch ends where it began.
    better: String,
}

impl Stretch {
    fn from_library(stretch: &slidebase::Stretch, notation: Notation) -> Self {
        let better = stretch.better.spell(stretch.board, notation).to_string();
        Self { first: stretch.first, last: stretch.last, better }
    }
}

#[pymethods]
impl Stretch {
    #[new]
    fn new(first: usize, last: usize, better: String) -> Self {
        Self { first, last, better }
    }

    fn __getnewargs__(&self) -> (usize, usize, &str) {
        (self.first, self.last, &self.better)
    }

    fn __repr__(&self) -> String {
        format!("Stretch(first={}, last={}, better='{}')", self.first, self.last, self.better)
    }
}
