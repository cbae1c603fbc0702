//! The `Game` class.

use pyo3::prelude::*;
use slidebase::{Effort, Moves, Notation};

use crate::{
    answers::Solution,
    boards::{Rows, rows},
    errors::raise,
    interrupt,
    moves::{Written, read_notation},
};

/// A board in play and a plan for it, from `Solver.game`. Only `think` searches; every other call takes
/// microseconds. Following the plan always reaches the goal, and lowers `at_most` by one each move.
#[pyclass(module = "slidebase")]
pub struct Game(pub slidebase::Game);

/// A move on the game's board.
#[pyclass(frozen, eq, get_all, module = "slidebase")]
#[derive(PartialEq)]
pub struct Turn {
    /// Where the blank goes: `"d"`, `"l"`, `"r"` or `"u"`.
    direction: char,
    /// The tile to push.
    tile: u8,
    /// That tile's cell, counted from 0 in reading order.
    cell: usize,
}

#[pymethods]
impl Turn {
    fn __repr__(&self) -> String {
        format!("Turn(direction='{}', tile={}, cell={})", self.direction, self.tile, self.cell)
    }
}

impl From<slidebase::Turn> for Turn {
    fn from(turn: slidebase::Turn) -> Self {
        Self { direction: turn.direction().letter(), tile: turn.tile(), cell: turn.cell() }
    }
}

#[derive(FromPyObject)]
enum Played<'py> {
    Cell(usize),
    Turn(PyRef<'py, Turn>),
    Direction(String),
}

#[pymethods]
impl Game {
    /// The board now.
    #[getter]
    fn board(&self) -> Rows {
        rows(self.0.board())
    }

    /// Whether it is the goal.
    #[getter]
    fn solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The fewest moves that may be left.
    #[getter]
    fn at_least(&self) -> usize {
        self.0.at_least()
    }

    /// The moves that are left in the plan.
    #[getter]
    fn at_most(&self) -> usize {
        self.0.at_most()
    }

    /// The moves that can be made now.
    #[getter]
    fn legal_moves(&self) -> Vec<Turn> {
        self.0.legal_moves().map(Turn::from).collect()
    }

    /// The plan's next move, or `None` once the board is solved.
    #[getter]
    fn next_move(&self) -> Option<Turn> {
        self.0.next_move().map(Turn::from)
    }

    /// The whole plan.
    #[pyo3(signature = (*, notation="blank"))]
    fn plan(&self, notation: &str) -> PyResult<Solution> {
        Ok(Solution::of(&self.0.plan(), self.0.board(), read_notation(notation)?))
    }

    /// Makes a move: a `Turn`, one direction of the blank, or a cell in line with it. An illegal one
    /// raises `ValueError`, and changes nothing.
    fn play(&mut self, turn: Played<'_>) -> PyResult<()> {
        match turn {
            Played::Cell(cell) => self.0.play_cell(cell),
            Played::Turn(turn) => self.0.play_cell(turn.cell),
            Played::Direction(text) => Moves::parse(&text, Notation::Blank)
                .and_then(|moves| moves.single())
                .map_err(Into::into)
                .and_then(|it| self.0.play(it)),
        }
        .map_err(raise)
    }

    /// Takes back the last move, and says whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// Improves the plan and the bound, for about as long as `Solver.quick` takes at this effort, and
    /// says whether thinking again could add anything.
    #[pyo3(signature = (effort=4))]
    fn think(&mut self, py: Python<'_>, effort: u32) -> PyResult<bool> {
        let effort = Effort::new(effort).map_err(raise)?;
        interrupt::run(py, |interrupt| {
            self.0 = self.0.clone().stop_when(interrupt.watcher());
            self.0.think(effort).map_err(raise)
        })
    }

    /// Takes the blank's directions as the plan if they reach the goal sooner, and says whether they did.
    fn adopt(&mut self, moves: Written) -> PyResult<bool> {
        Ok(self
            .0
            .adopt(Moves::parse(&moves.0, Notation::Blank).map_err(raise)?.steps().iter().copied()))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}
