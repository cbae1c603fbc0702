//! The `Solver` class.

use std::{hash::{BuildHasher, RandomState}, num::NonZero, path::PathBuf};

use numpy::PyArray1;
use pyo3::{exceptions::PyValueError, prelude::*};
use slidebase::{AnyBoard, Error, Goal, Grid, Metric, Notation, Options, Request, TableFile, Tablebase, Wanted, draw};

use crate::{answers::{Hint, Verdict}, arrays, boards::{Rows, Shape, Text, rows}, errors::raise, interrupt::{self, Interrupt}, rows::Question};

/// Answers boards for one goal. It can be shared between threads.
///
/// `goal` is a board, or `"standard"` (the default), `"snail"` or `"blank-first"`. `size`, such as
/// `"3x4"` or `(3, 4)`, is needed unless the goal shows it. `metric` is `"stm"` (the default: one
/// tile, one move) or `"mtm"` (part of a row or column is one move).
///
/// The table is built when it is first needed, mended if it is damaged, and kept in the directory `tables`, which the
/// `slidebase` command shares by default. `compact` uses the smallest tables, for slower answers.
/// `table` names a file to use instead, whose size, goal and metric become the defaults.
///
/// A bad board raises `ValueError`. Ctrl-C stops a long build or search.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    tablebase: Tablebase,
    goal: Grid,
    threads: Option<NonZero<usize>>,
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
        if compact && table.is_some() {
            return Err(PyValueError::new_err("give either table or compact, not both"));
        }
        let options = Options::new().compact(compact).threads(threads.unwrap_or(0));
        let options = tables.into_iter().fold(options, Options::directory);
        let table = table.map(|file| TableFile::open(file, &options)).transpose().map_err(raise)?;
        let request = Request::new(options).goal(goal).size(size.map(|shape| shape.0));
        let tablebase = request.metric(metric).table(table).open().map_err(raise)?;
        let goal = tablebase.goal().map_err(raise)?;
        Ok(Self { tablebase, goal, threads: threads.and_then(NonZero::new) })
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
        self.tablebase.metric().to_string()
    }

    /// Whether the board can reach the goal. This needs no table.
    fn solvable(&self, board: Text) -> PyResult<bool> {
        self.tablebase.is_solvable(self.read(&board)?).map_err(raise)
    }

    /// The fewest moves to the goal, or `None` if the board is unsolvable.
    fn distance(&self, py: Python<'_>, board: Text) -> PyResult<Option<u32>> {
        let board = self.read(&board)?;
        self.ask(py, |tablebase| tablebase.distance(board))
    }

    /// `distance` for each board of an (N, cells) or (N, rows, columns) array, or of a list, as
    /// `int16` with -1 for unsolvable. Other threads can run meanwhile.
    fn distances<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        arrays::map(boards, Some(self.goal.size()), self)
    }

    /// A shortest path, or `None` if the board is unsolvable. `notation` is `"blank"` (where the
    /// blank goes: `uldr`), `"tile"` (where the tile goes: `DRUL`) or `"labels"` (`8,2,1,8`).
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Option<String>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let path = self.ask(py, |tablebase| tablebase.solve(board))?;
        Ok(path.map(|path| path.spell(board, notation).to_string()))
    }

    /// The moves left and the best next ones, or `None` if the board is unsolvable.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hint(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Option<Hint>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        Ok(self.ask(py, |tablebase| tablebase.hint(board))?.map(|hint| Hint {
            distance: hint.distance(),
            moves: hint.moves().map(|best| best.spell_on(board, notation).to_string()).collect(),
        }))
    }

    /// Every shortest path. A solved board has one, and an unsolvable board none.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn all_paths(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Vec<String>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let paths = self.ask(py, |tablebase| tablebase.all_solutions(board))?;
        Ok(paths.iter().map(|path| path.spell(board, notation).to_string()).collect())
    }

    /// The number of shortest paths.
    fn count_paths(&self, py: Python<'_>, board: Text) -> PyResult<u64> {
        let board = self.read(&board)?;
        self.ask(py, |tablebase| tablebase.count_solutions(board))
    }

    /// Judges someone's answer for the board: moves, or the word `"unsolvable"`.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn check(&self, py: Python<'_>, board: Text, moves: &str, notation: &str) -> PyResult<Verdict> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        self.ask(py, |tablebase| tablebase.check(board, moves, notation)).map(Verdict)
    }

    /// The board after some moves. An illegal one raises `ValueError`. This needs no table.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn apply(&self, board: Text, moves: &str, notation: &str) -> PyResult<Rows> {
        let film = self.tablebase.play(self.read(&board)?, moves, read_notation(notation)?).map_err(raise)?;
        Ok(film.boards().last().copied().map(rows).unwrap_or_default())
    }

    /// The board and each one after some moves, as text or as an animated SVG. This needs no table.
    #[pyo3(signature = (board, moves="", *, notation="blank", svg=false))]
    fn draw(&self, board: Text, moves: &str, notation: &str, svg: bool) -> PyResult<String> {
        let notation = read_notation(notation)?;
        let film = self.tablebase.play(self.read(&board)?, moves, notation).map_err(raise)?;
        Ok(if svg { film.svg() } else { draw::Text::new().notation(notation).draw_film(&film) })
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
            let wanted = match (distances, solvable) {
                (None, true) => Wanted::Solvable,
                (None, false) => Wanted::Unsolvable,
                (Some(distances), true) => Wanted::Distance(distances),
                (Some(_), false) => return Err(PyValueError::new_err("an unsolvable board has no distance")),
            };
            let scrambles = self.tablebase.stop_when(interrupt.watcher()).shuffles(wanted, seed).map_err(raise)?;
            let boards = scrambles.take(count).take_while(|_| !interrupt.is_set());
            boards.map(|board| board.map(rows).map_err(raise)).collect()
        })
    }

    fn __repr__(&self) -> String {
        format!("Solver('{}', metric='{}')", self.goal, self.tablebase.metric())
    }
}

impl Solver {
    fn read(&self, board: &Text) -> PyResult<Grid> {
        board.board(Some(self.goal.size()))
    }

    fn ask<T: Send>(&self, py: Python<'_>, question: impl FnOnce(&Tablebase) -> Result<T, Error> + Send) -> PyResult<T> {
        // A look-up is over before a thread could start.
        if self.tablebase.is_instant(self.goal.size()) {
            return question(&self.tablebase).map_err(raise);
        }
        interrupt::run(py, |interrupt| question(&self.tablebase.stop_when(interrupt.watcher())).map_err(raise))
    }
}

/// The question of `Solver.distances`.
impl Question for Solver {
    type Answer = i16;

    fn threads(&self) -> Option<NonZero<usize>> {
        self.threads
    }

    fn ask<B: AnyBoard>(&self, boards: &[B], answers: &mut Vec<i16>, interrupt: &Interrupt) -> Result<(), Error> {
        let found = self.tablebase.stop_when(interrupt.watcher()).distances(boards)?;
        answers.extend(found.into_iter().map(|distance| distance.map_or(-1, |moves| moves as i16)));
        Ok(())
    }
}

fn read_notation(name: &str) -> PyResult<Notation> {
    name.parse().map_err(raise)
}
