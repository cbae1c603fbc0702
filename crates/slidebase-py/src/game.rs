//! The `Game` class.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::{exceptions::PyTypeError, prelude::*};
use slidebase::{Effort, Move, Moves, Notation, Turn, record};

use crate::{
    answers::Answer,
    boards::{BoardText, Rows, to_rows},
    errors::to_exception,
    interrupt::run_interruptibly,
    moves::{MovesText, read_notation},
    solver::Solver,
};

/// A board in play and a plan for it, from `Solver.game`. Only `think` searches; every other call
/// takes microseconds, even while another thread thinks. Following the plan always reaches the goal,
/// and lowers `at_most` by one each move.
#[pyclass(frozen, module = "slidebase")]
pub struct Game {
    /// Never locked across a search or a call into Python, so nobody waits long for it.
    game: Mutex<slidebase::Game>,
    /// It restores the game from a pickle.
    solver: Py<Solver>,
}

#[derive(FromPyObject)]
enum TurnArgument {
    Cell(usize),
    Turn { cell: usize },
    Direction(String),
}

#[pymethods]
impl Solver {
    /// A game that starts at the board, or `None` if that is unsolvable. This needs no table.
    fn game(this: &Bound<'_, Self>, board: BoardText) -> PyResult<Option<Game>> {
        let solver = this.get();
        let game = solver.tablebase.game(solver.read_board(&board)?).map_err(to_exception)?;
        Ok(game.map(|game| Game { game: Mutex::new(game), solver: this.clone().unbind() }))
    }

    /// The game that `Game.save` wrote, in any language. It must have this solver's goal and metric.
    fn restore_game(this: &Bound<'_, Self>, saved: &str) -> PyResult<Game> {
        let game = this.get().tablebase.restore_game(saved).map_err(to_exception)?;
        Ok(Game { game: Mutex::new(game), solver: this.clone().unbind() })
    }
}

#[pymethods]
impl Game {
    /// The board now.
    #[getter]
    fn board(&self) -> Rows {
        to_rows(self.lock().board())
    }

    /// Whether it is the goal.
    #[getter]
    fn solved(&self) -> bool {
        self.lock().is_solved()
    }

    /// The fewest moves that may be left.
    #[getter]
    fn at_least(&self) -> usize {
        self.lock().at_least()
    }

    /// The moves that are left in the plan.
    #[getter]
    fn at_most(&self) -> usize {
        self.lock().at_most()
    }

    /// The moves that can be made now.
    #[getter]
    fn legal_moves(&self) -> Vec<Answer<record::Turn>> {
        self.lock().legal_moves().map(to_answer).collect()
    }

    /// The plan's next move, or `None` once the board is solved.
    #[getter]
    fn next_move(&self) -> Option<Answer<record::Turn>> {
        self.lock().next_move().map(to_answer)
    }

    /// The whole plan.
    #[pyo3(signature = (*, notation="blank"))]
    fn plan(&self, notation: &str) -> PyResult<Answer<record::Solution>> {
        let notation = read_notation(notation)?;
        let game = self.lock();
        Ok(Answer::new("Solution", record::Solution::new(&game.plan(), game.board(), notation)))
    }

    /// Makes a move: a `Turn`, one direction of the blank, or a cell in line with it. An illegal one
    /// raises `ValueError`, and changes nothing.
    fn play(&self, turn: &Bound<'_, PyAny>) -> PyResult<()> {
        let expected = "expected a turn, a direction such as \"up\", or a cell's number from 0";
        let outcome = match turn.extract().map_err(|_: PyErr| PyTypeError::new_err(expected))? {
            TurnArgument::Cell(cell) | TurnArgument::Turn { cell } => self.lock().play_cell(cell),
            TurnArgument::Direction(text) => {
                let slide = read_move(&text)?;
                self.lock().play(slide)
            }
        };
        outcome.map_err(to_exception)
    }

    /// Takes back the last move, and says whether there was one.
    fn undo(&self) -> bool {
        self.lock().undo().is_some()
    }

    /// Improves the plan and the bound, for about as long as `Solver.quick` takes at this effort, and
    /// says whether thinking again could add anything. Other threads may read and play meanwhile.
    #[pyo3(signature = (effort=4))]
    fn think(&self, py: Python<'_>, effort: u32) -> PyResult<bool> {
        let effort = Effort::new(effort).map_err(to_exception)?;
        run_interruptibly(py, |interrupt| {
            slidebase::Game::think_in_background(&self.game, effort, interrupt.stop_condition())
                .map_err(to_exception)
        })
    }

    /// Takes the blank's directions as the plan if they reach the goal sooner, and says whether they did.
    fn adopt(&self, moves: MovesText) -> PyResult<bool> {
        let moves = read_directions(&moves.text)?;
        Ok(self.lock().adopt(moves.steps().iter().copied()))
    }

    /// One line of text with the board, the plan and the moves to undo, for `Solver.restore_game`.
    fn save(&self) -> String {
        self.lock().save()
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        Self { game: Mutex::new(self.lock().clone()), solver: self.solver.clone_ref(py) }
    }

    /// A solver never changes, so even a deep copy can share it.
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((self.solver.bind(py).getattr("restore_game")?, (self.save(),)))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.lock())
    }
}

impl Game {
    fn lock(&self) -> MutexGuard<'_, slidebase::Game> {
        self.game.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn to_answer(turn: Turn) -> Answer<record::Turn> {
    Answer::new("Turn", record::Turn::new(turn))
}

fn read_directions(text: &str) -> PyResult<Moves> {
    Moves::parse(text, Notation::Blank).map_err(to_exception)
}

fn read_move(text: &str) -> PyResult<Move> {
    read_directions(text)?.single().map_err(to_exception)
}
