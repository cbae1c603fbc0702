//! The `Solver` class.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::OnceLock,
};

use numpy::PyArray1;
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{Board, Error, Goal, Layout, Metric, Notation, Options, Scrambles, Size};
use slidebase_core::limits::MAX_COMPLETE_CELLS;

use crate::{
    answers::{Hint, Verdict},
    arrays,
    boards::{Rows, Shape, Text, rows},
    errors::raise,
    interrupt::{self, Interrupt},
};

/// Answers boards for one goal. It can be shared between threads.
///
/// `goal` is a board, or `"standard"` (the default), `"snail"` or `"blank-first"`. `size`, such as
/// `"3x4"` or `(3, 4)`, is needed unless the goal shows it. `metric` is `"stm"` (the default: one
/// tile, one move) or `"mtm"` (part of a row or column is one move).
///
/// The table is built when it is first needed, and kept in the directory `tables`, which the
/// `slidebase` command shares by default. `compact` uses the smallest tables, for slower answers.
/// `table` names a file to use instead, whose size, goal and metric become the defaults.
///
/// A bad board raises `ValueError`. Ctrl-C stops a long build or search.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    goal: Board,
    metric: Metric,
    options: Options,
    threads: usize,
    opened: OnceLock<slidebase::Solver>,
}

/// One distance, or a range with both ends.
#[derive(FromPyObject)]
enum Distances {
    #[pyo3(annotation = "int")]
    Exactly(u32),
    #[pyo3(annotation = "tuple[int, int]")]
    Between(u32, u32),
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        goal=None, *, size=None, metric=None, compact=false, table=None, tables=None, threads=None
    ))]
    fn new(
        goal: Option<Text>,
        size: Option<Shape>,
        metric: Option<&str>,
        compact: bool,
        table: Option<PathBuf>,
        tables: Option<PathBuf>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let goal: Option<Goal> = goal.map(|text| text.0.parse()).transpose().map_err(raise)?;
        let metric: Option<Metric> = metric.map(str::parse).transpose().map_err(raise)?;
        let size = size.map(|shape| shape.0);
        let threads = threads.unwrap_or(0);
        let options = Options::new().compact(compact).threads(threads);
        if let Some(file) = table {
            if compact {
                return Err(PyValueError::new_err("give either table or compact, not both"));
            }
            return Self::on_table(
                options.open_file(file).map_err(raise)?,
                goal,
                size,
                metric,
                threads,
            );
        }
        let goal = goal.unwrap_or_default().resolve(size).map_err(raise)?;
        let metric = metric.unwrap_or_default();
        let options = tables.into_iter().fold(options.metric(metric), Options::directory);
        options.supports(goal).map_err(raise)?;
        Ok(Self { goal, metric, options, threads, opened: OnceLock::new() })
    }

    /// The goal that answers lead to.
    #[getter]
    fn goal(&self) -> Rows {
        rows(self.goal)
    }

    /// The rows and the columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.goal.size().rows(), self.goal.size().columns())
    }

    /// What counts as a move.
    #[getter]
    fn metric(&self) -> String {
        self.metric.to_string()
    }

    /// Whether the board can reach the goal. This needs no table.
    fn solvable(&self, board: Text) -> PyResult<bool> {
        Ok(self.read(&board)?.can_reach(self.goal))
    }

    /// The fewest moves to the goal, or `None` if the board is unsolvable.
    fn distance(&self, py: Python<'_>, board: Text) -> PyResult<Option<u32>> {
        self.ask(py, self.read(&board)?, slidebase::Solver::distance)
    }

    /// `distance` for each board of an (N, cells) or (N, rows, columns) array, or of a list, as
    /// `int16` with -1 for unsolvable. Other threads can run meanwhile.
    fn distances<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let size = self.goal.size();
        // A search shares out its own work.
        let threads = if size.cells() > MAX_COMPLETE_CELLS { 1 } else { self.threads };
        arrays::map(boards, Some(size), threads, |boards, distances, interrupt| {
            let found = self.open(interrupt)?.distances(boards)?;
            for (distance, found) in distances.iter_mut().zip(found) {
                *distance = found.map_or(-1, |moves| moves as i16);
            }
            Ok(())
        })
    }

    /// A shortest path, or `None` if the board is unsolvable. `notation` is `"blank"` (where the
    /// blank goes: `uldr`), `"tile"` (where the tile goes: `DRUL`) or `"labels"` (`8,2,1,8`).
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Option<String>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let path = self.ask(py, board, slidebase::Solver::solve)?;
        Ok(path.map(|path| path.spell(board, notation).to_string()))
    }

    /// The moves left and the best next ones, or `None` if the board is unsolvable.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hint(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Option<Hint>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        Ok(self.ask(py, board, slidebase::Solver::hint)?.map(|hint| Hint {
            distance: hint.distance(),
            moves: hint.moves().map(|best| best.spell(board, notation).to_string()).collect(),
        }))
    }

    /// Every shortest path. A solved board has one, and an unsolvable board none.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn all_paths(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Vec<String>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let paths = self.ask(py, board, slidebase::Solver::all_paths)?;
        Ok(paths.iter().map(|path| path.spell(board, notation).to_string()).collect())
    }

    /// The number of shortest paths.
    fn count_paths(&self, py: Python<'_>, board: Text) -> PyResult<u64> {
        self.ask(py, self.read(&board)?, slidebase::Solver::count_paths)
    }

    /// Judges someone's answer for the board: moves, or the word `"unsolvable"`.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn check(&self, py: Python<'_>, board: Text, moves: &str, notation: &str) -> PyResult<Verdict> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        self.with_table(py, |solver| solver.check(board, moves, notation)).map(Verdict)
    }

    /// A random board other than the goal, uniform among those that qualify.
    ///
    /// `distance` is a number, or a pair that includes both ends. Above 12 cells it is exact but the
    /// choice is not uniform. A `seed` gives the same board on every platform.
    #[pyo3(signature = (*, distance=None, solvable=true, seed=None))]
    fn scramble(
        &self,
        py: Python<'_>,
        distance: Option<Distances>,
        solvable: bool,
        seed: Option<u64>,
    ) -> PyResult<Rows> {
        Ok(self.scrambles(py, 1, distance, solvable, seed)?.remove(0))
    }

    /// `count` boards, each drawn as by `scramble`.
    #[pyo3(signature = (count, *, distance=None, solvable=true, seed=None))]
    fn scrambles(
        &self,
        py: Python<'_>,
        count: usize,
        distance: Option<Distances>,
        solvable: bool,
        seed: Option<u64>,
    ) -> PyResult<Vec<Rows>> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
        let distances = distance.map(|distance| match distance {
            Distances::Exactly(distance) => distance..=distance,
            Distances::Between(least, most) => least..=most,
        });
        interrupt::run(py, |interrupt| {
            let scrambles = match (distances, solvable) {
                (None, true) => Scrambles::solvable(self.goal, seed),
                (None, false) => Scrambles::unsolvable(self.goal, seed),
                (Some(distances), true) => self
                    .open(interrupt)
                    .and_then(|solver| Scrambles::at_distance(&solver, distances, seed))
                    .map_err(raise)?,
                (Some(_), false) => {
                    return Err(PyValueError::new_err("an unsolvable board has no distance"));
                }
            };
            let boards = scrambles.take(count).take_while(|_| !interrupt.is_set());
            boards.map(|board| board.map(rows).map_err(raise)).collect()
        })
    }

    fn __repr__(&self) -> String {
        format!("Solver('{}', metric='{}')", self.goal, self.metric)
    }
}

impl Solver {
    fn on_table(
        table: slidebase::Solver,
        goal: Option<Goal>,
        size: Option<Size>,
        metric: Option<Metric>,
        threads: usize,
    ) -> PyResult<Self> {
        let (own_goal, own_metric) = (table.goal(), table.info().metric());
        if let Some(metric) = metric.filter(|&metric| metric != own_metric) {
            let message = format!("the metric is {metric}, but the table is for {own_metric}");
            return Err(PyValueError::new_err(message));
        }
        let goal = goal.unwrap_or(own_goal.into());
        let goal = goal.board(size.unwrap_or(own_goal.size())).map_err(raise)?;
        let opened = table.for_goal(goal).map_err(raise)?.into();
        Ok(Self { goal, metric: own_metric, options: Options::new(), threads, opened })
    }

    fn read(&self, board: &Text) -> PyResult<Board> {
        board.board(Some(self.goal.size()))
    }

    /// The table's solver, which `interrupt` stops.
    fn open(&self, interrupt: &Interrupt) -> Result<slidebase::Solver, Error> {
        let solver = match self.opened.get() {
            Some(solver) => solver,
            None => {
                let solver = self.options.clone().stop_when(interrupt.watcher()).open(self.goal)?;
                self.opened.get_or_init(|| solver.stop_when(|| false))
            }
        };
        Ok(solver.stop_when(interrupt.watcher()))
    }

    /// Asks about a board. An unsolvable one has the empty answer, and needs no table.
    fn ask<T: Default + Send>(
        &self,
        py: Python<'_>,
        board: Board,
        query: fn(&slidebase::Solver, Board) -> Result<T, Error>,
    ) -> PyResult<T> {
        if !board.can_reach(self.goal) {
            return Ok(T::default());
        }
        self.with_table(py, |solver| query(solver, board))
    }

    fn with_table<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&slidebase::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.opened.get() {
            // A look-up is over before a thread could start.
            Some(solver) if solver.info().layout() != Layout::Patterns => {
                work(solver).map_err(raise)
            }
            _ => interrupt::run(py, |interrupt| {
                self.open(interrupt).and_then(|solver| work(&solver)).map_err(raise)
            }),
        }
    }
}

fn read_notation(name: &str) -> PyResult<Notation> {
    name.parse().map_err(raise)
}
