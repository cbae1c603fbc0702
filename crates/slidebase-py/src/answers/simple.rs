//! The answers that are a few plain fields.

use std::fmt::Debug;

use pyo3::prelude::*;
use slidebase::{AnyBoard, Grid, Move, Notation};

use crate::memory;

/// How many moves are left, and every first move of a shortest path.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Hint {
    /// The fewest moves left.
    distance: u32,
    /// The best moves. A solved board has none.
    moves: Vec<String>,
}

impl Hint {
    pub fn from_library(hint: slidebase::Hint, board: Grid, notation: Notation) -> Self {
        let moves = hint.moves().map(|best| best.spell_on(board, notation).to_string());
        Self { distance: hint.distance(), moves: moves.collect() }
    }
}

#[pymethods]
impl Hint {
    #[new]
    fn new(distance: u32, #[pyo3(from_py_with = memory::extract_list)] moves: Vec<String>) -> Self {
        Self { distance, moves }
    }

    fn __getnewargs__(&self) -> (u32, Vec<String>) {
        (self.distance, self.moves.clone())
    }

    fn __repr__(&self) -> String {
        format!("Hint(distance={}, moves={})", self.distance, python_repr(&self.moves))
    }
}

/// A path that may be longer than the shortest, with what is proved about it.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Solution {
    /// The path.
    moves: String,
    /// Its number of moves.
    length: usize,
    /// A lower bound: no path has fewer.
    at_least: usize,
}

impl Solution {
    pub fn from_library(
        path: &slidebase::Solution,
        board: impl AnyBoard,
        notation: Notation,
    ) -> Self {
        let moves = path.spell(board, notation).to_string();
        Self { moves, length: path.len(), at_least: path.at_least() }
    }
}

#[pymethods]
impl Solution {
    #[new]
    fn new(moves: String, length: usize, at_least: usize) -> Self {
        Self { moves, length, at_least }
    }

    /// Whether it is proved that no path is shorter.
    #[getter]
    fn shortest(&self) -> bool {
        self.length == self.at_least
    }

    fn __getnewargs__(&self) -> (&str, usize, usize) {
        (&self.moves, self.length, self.at_least)
    }

    fn __repr__(&self) -> String {
        format!(
            "Solution(moves='{}', length={}, at_least={})",
            self.moves, self.length, self.at_least
        )
    }
}

/// A move that did not bring the goal nearer.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Mistake {
    /// Which move, counted from 1.
    number: usize,
    /// The move.
    played: String,
    /// The moves that would have brought the goal nearer.
    best: Vec<String>,
}

impl Mistake {
    pub fn from_library(mistake: &slidebase::Mistake, notation: Notation) -> Self {
        let spell = |slide: &Move| slide.spell_on(mistake.board, notation).to_string();
        Self {
            number: mistake.number,
            played: spell(&mistake.played),
            best: mistake.best.iter().map(spell).collect(),
        }
    }
}

#[pymethods]
impl Mistake {
    #[new]
    fn new(
        number: usize,
        played: String,
        #[pyo3(from_py_with = memory::extract_list)] best: Vec<String>,
    ) -> Self {
        Self { number, played, best }
    }

    fn __getnewargs__(&self) -> (usize, &str, Vec<String>) {
        (self.number, &self.played, self.best.clone())
    }

    fn __repr__(&self) -> String {
        let played = python_repr(&self.played);
        let best = python_repr(&self.best);
        format!("Mistake(number={}, played={played}, best={best})", self.number)
    }
}

/// A board, and perhaps moves on it. A notebook shows it as a picture, and `print` as text.
#[pyclass(frozen, module = "slidebase")]
pub struct Picture {
    /// An SVG, which is animated if there are moves.
    #[pyo3(get)]
    svg: String,
    text: String,
}

#[pymethods]
impl Picture {
    #[new]
    pub fn new(svg: String, text: String) -> Self {
        Self { svg, text }
    }

    fn __getnewargs__(&self) -> (&str, &str) {
        (&self.svg, &self.text)
    }

    fn _repr_svg_(&self) -> &str {
        &self.svg
    }

    fn __repr__(&self) -> &str {
        &self.text
    }
}

/// A move on a game's board.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Turn {
    /// Where the blank goes: `"d"`, `"l"`, `"r"` or `"u"`.
    direction: char,
    /// The tile to push.
    tile: u8,
    /// That tile's cell, counted from 0 in reading order.
    pub cell: usize,
}

impl From<slidebase::Turn> for Turn {
    fn from(turn: slidebase::Turn) -> Self {
        Self { direction: turn.direction().letter(), tile: turn.tile(), cell: turn.cell() }
    }
}

#[pymethods]
impl Turn {
    #[new]
    fn new(direction: char, tile: u8, cell: usize) -> Self {
        Self { direction, tile, cell }
    }

    fn __getnewargs__(&self) -> (char, u8, usize) {
        (self.direction, self.tile, self.cell)
    }

    fn __repr__(&self) -> String {
        format!("Turn(direction='{}', tile={}, cell={})", self.direction, self.tile, self.cell)
    }
}

/// A move or a list of moves as Python shows them, in single quotes.
fn python_repr(moves: &impl Debug) -> String {
    format!("{moves:?}").replace('"', "'")
}
