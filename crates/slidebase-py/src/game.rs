//! The `Game` class.

use pyo3::prelude::*;
use slidebase::{Effort, Move, Moves, Notation};

use crate::{
    answers::Solution,
    boards::{BoardText, Rows, to_rows},
    errors::to_exception,
    interrupt::run_interruptibly,
    moves::{MovesText, read_notation},
    solver::Solver,
};

/// A board in play and a plan for it, from `Solver.game`. Only `think` searches; every other call takes
/// microseconds. Following the plan always reaches the goal, and lowers `at_most` by one each move.
#[pyclass(module = "slidebase")]
pub struct Game {
    game: slidebase::Game,
}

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
enum TurnArgument<'py> {
    Cell(usize),
    Turn(PyRef<'py, Turn>),
    Direction(String),
}

#[pymethods]
impl Solver {
    /// A game that starts at the board, or `None` if that is unsolvable. This needs no table.
    fn game(&self, board: BoardText) -> PyResult<Option<Game>> {
        let board = self.read_board(&board)?;
        let game = self.tablebase.game(board).map_err(to_exception)?;
        Ok(game.map(|game| Game { game }))
    }
}

#[pymethods]
impl Game {
    /// The board now.
    #[getter]
    fn board(&self) -> Rows {
        to_rows(self.game.board())
    }

    /// Whether it is the goal.
    #[getter]
    fn solved(&self) -> bool {
        self.game.is_solved()
    }

    /// The fewest moves that may be left.
    #[getter]
    fn at_least(&self) -> usize {
        self.game.at_least()
    }

    /// The moves that are left in the plan.
    #[getter]
    fn at_most(&self) -> usize {
        self.game.at_most()
    }

    /// The moves that can be made now.
    #[getter]
    fn legal_moves(&self) -> Vec<Turn> {
        self.game.legal_moves().map(Turn::from).collect()
    }

    /// The plan's next move, or `None` once the board is solved.
    #[getter]
    fn next_move(&self) -> Option<Turn> {
        self.game.next_move().map(Turn::from)
    }

    /// The whole plan.
    #[pyo3(signature = (*, notation="blank"))]
    fn plan(&self, notation: &str) -> PyResult<Solution> {
        let notation = read_notation(notation)?;
        Ok(Solution::from_library(&self.game.plan(), self.game.board(), notation))
    }

    /// Makes a move: a `Turn`, one direction of the blank, or a cell in line with it. An illegal one
    /// raises `ValueError`, and changes nothing.
    fn play(&mut self, turn: TurnArgument<'_>) -> PyResult<()> {
        let outcome = match turn {
            TurnArgument::Cell(cell) => self.game.play_cell(cell),
            TurnArgument::Turn(turn) => self.game.play_cell(turn.cell),
            TurnArgument::Direction(text) => self.game.play(read_move(&text)?),
        };
        outcome.map_err(to_exception)
    }

    /// Takes back the last move, and says whether there was one.
    fn undo(&mut self) -> bool {
        self.game.undo().is_some()
    }

    /// Improves the plan and the bound, for about as long as `Solver.quick` takes at this effort, and
    /// says whether thinking again could add anything.
    #[pyo3(signature = (effort=4))]
    fn think(&mut self, py: Python<'_>, effort: u32) -> PyResult<bool> {
        let effort = Effort::new(effort).map_err(to_exception)?;
        run_interruptibly(py, |interrupt| {
            self.game = self.game.clone().stop_when(interrupt.stop_condition());
            self.game.think(effort).map_err(to_exception)
        })
    }

    /// Takes the blank's directions as the plan if they reach the goal sooner, and says whether they did.
    fn adopt(&mut self, moves: MovesText) -> PyResult<bool> {
        let moves = read_directions(&moves.text)?;
        Ok(self.game.adopt(moves.steps().iter().copied()))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.game)
    }
}

fn read_directions(text: &str) -> PyResult<Moves> {
    Moves::parse(text, Notation::Blank).map_err(to_exception)
}

fn read_move(text: &str) -> PyResult<Move> {
    read_directions(text)?.single().map_err(to_exception)
}
