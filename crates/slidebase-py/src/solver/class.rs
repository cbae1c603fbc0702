//! Making a solver, its properties, and what its jobs share.

use std::{num::NonZero, path::PathBuf};

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use slidebase::{Effort, Error, Grid, Notation, Quick, Size, Tablebase};

use super::settings::Settings;
use crate::{
    boards::{BoardText, Rows, SizeArgument, to_rows},
    errors::{not_one_board, to_exception, to_exception_about},
    interrupt::run_interruptibly,
};

/// Answers boards for one goal. It can be shared between threads.
///
/// `goal` is a board, which may have `?` or identical tiles, or a name such as `"standard"` (the
/// default), `"snail"`, `"blank-first"`, `"rows"` or `"fringe"`. `size`, such as `"3x4"` or
/// `(3, 4)`, is needed unless the goal shows it. `metric` is `"stm"` (the default: one tile, one
/// move) or `"mtm"` (part of a row or column is one move).
///
/// The table is built when it is first needed, mended if it is damaged, and kept in the directory
/// `tables`, which the `slidebase` command shares by default. `compact` uses the smallest tables,
/// for slower answers. `table` names a file to use instead, whose size, goal and metric become the
/// defaults.
///
/// A bad board raises `ValueError`, and a search of more than `timeout` seconds `TimeoutError`.
/// That error has what is known so far, as `at_least`, `at_most` and `moves`. Ctrl-C stops a long
/// build or search. With a `checkpoint` directory, a search saves its progress there, and the same
/// call goes on from it.
///
/// A solver's pickle holds its settings, and not its table.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    pub tablebase: Tablebase,
    pub goal: Grid,
    pub threads: Option<NonZero<usize>>,
    /// The arguments that make it again from a pickle.
    keywords: Py<PyDict>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        goal=None, *, size=None, metric=None, compact=false, table=None, tables=None, threads=None,
        timeout=None, checkpoint=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        goal: Option<BoardText>,
        size: Option<SizeArgument>,
        metric: Option<&str>,
        compact: bool,
        table: Option<PathBuf>,
        tables: Option<PathBuf>,
        threads: Option<usize>,
        timeout: Option<f64>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let goal = goal.map(|goal| goal.text);
        let size = size.map(Size::from);
        let settings =
            Settings { goal, size, metric, compact, table, tables, threads, timeout, checkpoint };
        let keywords = settings.to_keywords(py)?.unbind();
        let tablebase = settings.open()?;
        let goal = tablebase.goal().map_err(to_exception)?;
        Ok(Self { tablebase, goal, threads: threads.and_then(NonZero::new), keywords })
    }

    /// The goal that answers lead to. For one with alike tiles, it is a board that meets it.
    #[getter]
    fn goal(&self) -> Rows {
        to_rows(self.goal)
    }

    /// The rows and the columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        let size = self.goal.size();
        (size.rows(), size.columns())
    }

    /// What counts as a move.
    #[getter]
    fn metric(&self) -> String {
        self.tablebase.metric().to_string()
    }

    /// The number of boards at each distance, from 0. It needs a table of every board.
    fn counts(&self, py: Python<'_>) -> PyResult<Vec<u32>> {
        Ok(self.ask(py, Tablebase::census)?.counts)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyTuple>, Bound<'py, PyDict>) {
        (PyTuple::empty(py), self.keywords.bind(py).clone())
    }

    fn __repr__(&self) -> PyResult<String> {
        let size = self.goal.size();
        let goal = self.tablebase.goal_text(size).map_err(to_exception)?;
        let metric = self.tablebase.metric();
        let goal_shows_size = goal.contains('/');
        if goal_shows_size {
            Ok(format!("Solver('{goal}', metric='{metric}')"))
        } else {
            Ok(format!("Solver('{goal}', size='{size}', metric='{metric}')"))
        }
    }
}

impl Solver {
    pub fn read_board(&self, board: &BoardText) -> PyResult<Grid> {
        match self.tablebase.read(&board.text) {
            Ok(board) => Ok(board),
            Err(_) if self.starts_with_a_whole_board(&board.text) => {
                Err(not_one_board("this is a list of boards"))
            }
            Err(error) => Err(to_exception(error)),
        }
    }

    fn starts_with_a_whole_board(&self, list: &str) -> bool {
        let first_item = list.split(['[', ']', '"']).find(|item| !item.is_empty());
        first_item.is_some_and(|item| self.tablebase.read(item).is_ok())
    }

    /// Asks the tablebase something that may take long, in such a way that Ctrl-C stops it.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.run(py, |tablebase| question(tablebase).map_err(to_exception))
    }

    /// As `ask`, for beams, which take time even where a table makes every other call instant.
    pub fn ask_beams<T: Send>(
        &self,
        py: Python<'_>,
        effort: Effort,
        question: impl FnOnce(Quick) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        run_interruptibly(py, |interrupt| {
            let quick = self.tablebase.stop_when(interrupt.stop_condition()).quick(effort);
            question(quick).map_err(to_exception)
        })
    }

    /// As `ask`, for a search from `board`. If it gives up, its best path is in the exception.
    pub fn ask_about<T: Send>(
        &self,
        py: Python<'_>,
        board: Grid,
        notation: Notation,
        question: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.run(py, |tablebase| {
            question(tablebase).map_err(|error| to_exception_about(&error, board, notation))
        })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Tablebase) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        // A look-up is over before a thread could start.
        if self.tablebase.is_instant(self.goal.size()) {
            return work(&self.tablebase);
        }
        run_interruptibly(py, |interrupt| {
            work(&self.tablebase.stop_when(interrupt.stop_condition()))
        })
    }
}
