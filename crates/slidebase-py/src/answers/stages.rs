//! A path that finishes one row or column at a time.

use pyo3::prelude::*;
use slidebase::{Grid, Notation};

use crate::memory;

/// A path that a person can follow: it finishes one outer row or column after another.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct StagedSolution {
    /// The whole path.
    moves: String,
    /// Its number of moves.
    length: usize,
    /// A lower bound: no path of any kind has fewer.
    at_least: usize,
    /// The same path, stage by stage.
    stages: Vec<Stage>,
}

impl StagedSolution {
    pub fn from_library(
        staged: &slidebase::StagedSolution,
        board: Grid,
        notation: Notation,
    ) -> Self {
        let convert = |stage| Stage::from_library(stage, notation);
        Self {
            moves: staged.path.spell(board, notation).to_string(),
            length: staged.path.len(),
            at_least: staged.path.at_least(),
            stages: staged.stages.iter().map(convert).collect(),
        }
    }
}

#[pymethods]
impl StagedSolution {
    #[new]
    fn new(
        moves: String,
        length: usize,
        at_least: usize,
        #[pyo3(from_py_with = memory::extract_list)] stages: Vec<Stage>,
    ) -> Self {
        Self { moves, length, at_least, stages }
    }

    fn __getnewargs__(&self) -> (&str, usize, usize, Vec<Stage>) {
        (&self.moves, self.length, self.at_least, self.stages.clone())
    }

    fn __repr__(&self) -> String {
        let Self { moves, length, at_least, .. } = self;
        let stages: Vec<_> = self.stages.iter().map(Stage::__repr__).collect();
        format!(
            "StagedSolution(moves='{moves}', length={length}, at_least={at_least}, stages=[{}])",
            stages.join(", ")
        )
    }
}

/// The moves that bring some tiles home. No later stage moves those tiles.
#[pyclass(frozen, eq, get_all, from_py_object, module = "slidebase")]
#[derive(Clone, PartialEq)]
pub struct Stage {
    /// The tiles, in the goal's reading order.
    // They are wider than `u8`, whose vectors would become `bytes`.
    tiles: Vec<u32>,
    /// The moves. There are none if the tiles were home already.
    moves: String,
}

impl Stage {
    fn from_library(stage: &slidebase::Stage, notation: Notation) -> Self {
        Self {
            tiles: stage.tiles.iter().copied().map(u32::from).collect(),
            moves: stage.path.spell(stage.board, notation).to_string(),
        }
    }
}

#[pymethods]
impl Stage {
    #[new]
    fn new(#[pyo3(from_py_with = memory::extract_list)] tiles: Vec<u32>, moves: String) -> Self {
        Self { tiles, moves }
    }

    fn __getnewargs__(&self) -> (Vec<u32>, &str) {
        (self.tiles.clone(), &self.moves)
    }

    fn __repr__(&self) -> String {
        format!("Stage(tiles={:?}, moves='{}')", self.tiles, self.moves)
    }
}
