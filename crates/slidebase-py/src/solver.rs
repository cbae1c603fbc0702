//! The `Solver` class.

use std::{num::NonZero, path::PathBuf, time::Duration};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyTuple},
};
use slidebase::{
    Effort, Error, Goal, Grid, Metric, Move, Options, Request, Size, TableFile, Tablebase, draw,
};

use crate::{
    answers::{Hint, Mistake, Picture, Solution, Verdict},
    arrays,
    boards::{MANY, Rows, Shape, Text, array, rows},
    errors::raise,
    game::Game,
    interrupt,
    moves::{Written, read_notation},
    questions::{Asked, Kind, Masks, Numbers, Paths, QuickPaths},
    scrambles::{Distances, Recipe},
};

/// Answers boards for one goal. It can be shared between threads.
///
/// `goal` is a board, which may have `?` or identical tiles, or a name such as `"standard"` (the default),
/// `"snail"`, `"blank-first"`, `"rows"` or `"fringe"`.
/// `size`, such as
/// `"3x4"` or `(3, 4)`, is needed unless the goal shows it. `metric` is `"stm"` (the default: one
/// tile, one move) or `"mtm"` (part of a row or column is one move).
///
/// The table is built when it is first needed, mended if it is damaged, and kept in the directory `tables`, which the
/// `slidebase` command shares by default. `compact` uses the smallest tables, for slower answers.
/// `table` names a file to use instead, whose size, goal and metric become the defaults.
///
/// A bad board raises `ValueError`, and a search of more than `timeout` seconds `TimeoutError`. Ctrl-C
/// stops a long build or search. A solver's pickle holds its settings, and not its table.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    tablebase: Tablebase,
    goal: Grid,
    threads: Option<NonZero<usize>>,
    /// The arguments that make it again.
    settings: Py<PyDict>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        goal=None, *, size=None, metric=None, compact=false, table=None, tables=None, threads=None, timeout=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        goal: Option<Text>,
        size: Option<Shape>,
        metric: Option<&str>,
        compact: bool,
        table: Option<PathBuf>,
        tables: Option<PathBuf>,
        threads: Option<usize>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let (settings, absolute) = (PyDict::new(py), |path: &Option<PathBuf>| {
            path.as_ref().map(std::path::absolute).transpose()
        });
        settings.set_item("goal", goal.as_ref().map(|text| &text.0))?;
        settings.set_item("size", size.map(|shape| shape.0.to_string()))?;
        settings.set_item("metric", metric)?;
        settings.set_item("compact", compact)?;
        settings.set_item("table", absolute(&table)?)?;
        settings.set_item("tables", absolute(&tables)?)?;
        settings.set_item("threads", threads)?;
        settings.set_item("timeout", timeout)?;

        let seconds =
            |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
        let timeout = timeout
            .map(|it| {
                seconds(it).ok_or_else(|| {
                    PyValueError::new_err("a timeout is a number of seconds above 0")
                })
            })
            .transpose()?;
        let goal = goal.as_ref().map(read_goal).transpose()?;
        let metric: Option<Metric> = metric.map(str::parse).transpose().map_err(raise)?;
        if compact && table.is_some() {
            return Err(PyValueError::new_err("give either table or compact, not both"));
        }
        let options = Options::new().compact(compact).threads(threads.unwrap_or(0));
        let options = tables.into_iter().fold(options, Options::directory);
        let table = table.map(|file| TableFile::open(file, &options)).transpose().map_err(raise)?;
        let request = Request::new(options).goal(goal).size(size.map(|shape| shape.0));
        let tablebase =
            request.metric(metric).table(table).timeout(timeout).open().map_err(raise)?;
        let goal = tablebase.goal().map_err(raise)?;
        Ok(Self {
            tablebase,
            goal,
            threads: threads.and_then(NonZero::new),
            settings: settings.unbind(),
        })
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyTuple>, Bound<'py, PyDict>) {
        (PyTuple::empty(py), self.settings.bind(py).clone())
    }

    /// The goal that answers lead to. For one with alike tiles, it is a board that meets it.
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
        Ok(PyArray1::from_vec(boards.py(), self.ask_all(boards, Numbers::Distances)?))
    }

    /// A lower bound on the moves, with no search, or `None` if the board is unsolvable.
    fn bound(&self, py: Python<'_>, board: Text) -> PyResult<Option<u32>> {
        let board = self.read(&board)?;
        self.ask(py, |tablebase| tablebase.bound(board))
    }

    /// `bound` for each board, as `distances` gives them.
    fn bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        Ok(PyArray1::from_vec(boards.py(), self.ask_all(boards, Numbers::Bounds)?))
    }

    /// The number of boards at each distance, from 0. It needs a table of every board.
    fn counts(&self, py: Python<'_>) -> PyResult<Vec<u32>> {
        self.ask(py, |tablebase| Ok(tablebase.census()?.counts))
    }

    /// `solve` as a list with an item for each move.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn moves(&self, py: Python<'_>, board: Text, notation: &str) -> PyResult<Option<Vec<String>>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let path = self.ask(py, |tablebase| tablebase.solve(board))?;
        Ok(path.map(|path| draw::Film::new(board, &path).spell(notation).collect()))
    }

    /// `solve` for each board of an array or a list.
    #[pyo3(signature = (boards, *, notation="blank"))]
    fn paths(&self, boards: &Bound<'_, PyAny>, notation: &str) -> PyResult<Vec<Option<String>>> {
        self.ask_all(boards, Paths(read_notation(notation)?))
    }

    /// An (N, 4) mask of each board's best moves. The columns are the blank's down, left, right and up.
    fn hints<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let masks = self.ask_all(boards, Masks)?;
        let shape = [masks.len(), 4];
        PyArray1::from_vec(boards.py(), masks.into_flattened()).reshape(shape)
    }

    /// A short path at once, at any size, or `None` if the board is unsolvable. `effort` is 1 to 9.
    #[pyo3(signature = (board, effort=4, *, notation="blank"))]
    fn quick(
        &self,
        py: Python<'_>,
        board: Text,
        effort: u32,
        notation: &str,
    ) -> PyResult<Option<Solution>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let path = self.ask(py, |tablebase| tablebase.quick(Effort::new(effort)?).solve(board))?;
        Ok(path.map(|path| Solution::of(&path, board, notation)))
    }

    /// `quick` for each board of an array or a list.
    #[pyo3(signature = (boards, effort=4, *, notation="blank"))]
    fn quick_paths(
        &self,
        boards: &Bound<'_, PyAny>,
        effort: u32,
        notation: &str,
    ) -> PyResult<Vec<Option<Solution>>> {
        self.ask_all(
            boards,
            QuickPaths(Effort::new(effort).map_err(raise)?, read_notation(notation)?),
        )
    }

    /// A game that starts at the board, or `None` if that is unsolvable. This needs no table.
    fn game(&self, board: Text) -> PyResult<Option<Game>> {
        Ok(self.tablebase.game(self.read(&board)?).map_err(raise)?.map(Game))
    }

    /// A shortest path, or `None` if the board is unsolvable. `notation` is `"blank"` (where the
    /// blank goes: `uldr`), `"tile"` (where the tile goes: `DRUL`) , `"labels"` (`8,2,1,8`) or `"words"`.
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
        Ok(self.ask(py, |tablebase| tablebase.hint(board))?.map(|hint| {
            Hint::new(
                hint.distance(),
                hint.moves().map(|best| best.spell_on(board, notation).to_string()).collect(),
            )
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

    /// Judges someone's answer for the board: moves, or the word `"unsolvable"`. With a `quick` effort it
    /// answers at once, and says `"optimal"` only where that is proved.
    #[pyo3(signature = (board, moves, *, notation="blank", quick=None))]
    fn check(
        &self,
        py: Python<'_>,
        board: Text,
        moves: Written,
        notation: &str,
        quick: Option<u32>,
    ) -> PyResult<Verdict> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        self.ask(py, |tablebase| {
            let verdict = match quick {
                Some(effort) => {
                    tablebase.quick(Effort::new(effort)?).check(board, &moves.0, notation)
                }
                None => tablebase.check(board, &moves.0, notation),
            };
            Ok(Verdict::of(verdict?, tablebase.count_moves(board, &moves.0, notation)?))
        })
    }

    /// Each move that did not bring the goal nearer, with the best ones.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn review(
        &self,
        py: Python<'_>,
        board: Text,
        moves: Written,
        notation: &str,
    ) -> PyResult<Vec<Mistake>> {
        let (board, notation) = (self.read(&board)?, read_notation(notation)?);
        let mistake = |it: slidebase::Mistake| {
            let spell = |slide: &Move| slide.spell_on(it.board, notation).to_string();
            Mistake::new(it.number, spell(&it.played), it.best.iter().map(spell).collect())
        };
        Ok(self
            .ask(py, |tablebase| tablebase.review(board, &moves.0, notation))?
            .mistakes
            .into_iter()
            .map(mistake)
            .collect())
    }

    /// The board after some moves. An illegal one raises `ValueError`. This needs no table.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn apply(&self, board: Text, moves: Written, notation: &str) -> PyResult<Rows> {
        let film = self
            .tablebase
            .play(self.read(&board)?, &moves.0, read_notation(notation)?)
            .map_err(raise)?;
        Ok(film.boards().last().copied().map(rows).unwrap_or_default())
    }

    /// A picture of the board, and of some moves on it. This needs no table.
    #[pyo3(signature = (board, moves=None, *, notation="blank"))]
    fn draw(&self, board: Text, moves: Option<Written>, notation: &str) -> PyResult<Picture> {
        let (notation, moves) =
            (read_notation(notation)?, moves.map(|it| it.0).unwrap_or_default());
        let film = self.tablebase.play(self.read(&board)?, &moves, notation).map_err(raise)?;
        Ok(Picture { svg: film.svg(), text: draw::Text::new().notation(notation).draw_film(&film) })
    }

    /// A random board other than the goal, uniform among those that qualify.
    ///
    /// `distance` is a number, a pair that includes both ends, or a `range`. Above 12 cells it is exact but
    /// the choice is not uniform; with a `quick` effort, both of the board's bounds lie in it, at any size.
    /// A `seed` gives the same board on every platform.
    #[pyo3(signature = (*, distance=None, solvable=true, seed=None, quick=None))]
    fn scramble(
        &self,
        py: Python<'_>,
        distance: Option<Distances>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
    ) -> PyResult<Rows> {
        Ok(self.scrambles(py, 1, distance, solvable, seed, quick, false)?.remove(0))
    }

    /// `count` boards, each drawn as by `scramble`. With `distinct`, none comes twice.
    #[pyo3(signature = (count, *, distance=None, solvable=true, seed=None, quick=None, distinct=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scrambles(
        &self,
        py: Python<'_>,
        count: usize,
        distance: Option<Distances>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        distinct: bool,
    ) -> PyResult<Vec<Rows>> {
        let recipe = Recipe { distance, solvable, seed, quick, distinct };
        recipe.draw(py, &self.tablebase, count, |shuffles, interrupt| {
            let boards = shuffles.take(count).take_while(|_| !interrupt.is_set());
            boards.map(|board| board.map(rows)).collect()
        })
    }

    /// `scrambles` as an (N, rows, columns) `uint8` array, drawn on every core unless they are `distinct`.
    /// For a seed, the first 4,096 are those of `scrambles`.
    #[pyo3(signature = (count, *, distance=None, solvable=true, seed=None, quick=None, distinct=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scramble_array<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        distance: Option<Distances>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        distinct: bool,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let recipe = Recipe { distance, solvable, seed, quick, distinct };
        let tiles = recipe.draw(py, &self.tablebase, count, |shuffles, interrupt| {
            shuffles.tiles(count, || interrupt.is_set())
        })?;
        array(py, tiles, self.goal.size())
    }

    fn __repr__(&self) -> PyResult<String> {
        let goal = self.tablebase.goal_text(self.goal.size()).map_err(raise)?;
        let size = if goal.contains('/') {
            String::new()
        } else {
            format!(", size='{}'", self.goal.size())
        };
        Ok(format!("Solver('{goal}'{size}, metric='{}')", self.tablebase.metric()))
    }
}

fn read_goal(Text(text): &Text) -> PyResult<Goal> {
    match (text.parse::<Goal>(), text.parse::<Size>()) {
        (Ok(goal), Ok(_)) if goal.resolve_grid(None).is_ok() => Ok(goal),
        (_, Ok(size)) => Err(PyValueError::new_err(format!(
            "the first argument is the goal; for a size, write Solver(size='{size}')"
        ))),
        (goal, _) => goal.map_err(raise),
    }
}

impl Solver {
    fn read(&self, Text(text): &Text) -> PyResult<Grid> {
        self.tablebase.read(text).map_err(|error| {
            // A list whose first item is a whole board was meant as many.
            let first = text
                .split(['[', ']', '"'])
                .find(|item| !item.is_empty())
                .filter(|item| self.tablebase.read(item).is_ok());
            if first.is_some() {
                PyValueError::new_err(format!("this is a list of boards{MANY}"))
            } else {
                raise(error)
            }
        })
    }

    fn ask_all<K: Kind>(&self, boards: &Bound<'_, PyAny>, kind: K) -> PyResult<Vec<K::Answer>> {
        arrays::map(
            boards,
            Some(self.goal.size()),
            &Asked { tablebase: &self.tablebase, threads: self.threads, kind },
        )
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        // A look-up is over before a thread could start.
        if self.tablebase.is_instant(self.goal.size()) {
            return question(&self.tablebase).map_err(raise);
        }
        interrupt::run(py, |interrupt| {
            question(&self.tablebase.stop_when(interrupt.watcher())).map_err(raise)
        })
    }
}
