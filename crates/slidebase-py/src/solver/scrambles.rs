//! Random boards.

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
    process,
};

use numpy::PyArray3;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyRange, PyRangeMethods},
};
use slidebase::{Effort, Scramble, Shuffles, Size};

use super::class::Solver;
use crate::{
    boards::{BoardText, Rows, to_array, to_rows},
    errors::to_exception,
    interrupt::{Interrupt, run_detached},
    memory,
};

/// The least that Python takes for a list, and for each item in it, on a 64-bit machine.
const LIST_BYTES: usize = 56;
const LIST_ITEM_BYTES: usize = 8;
/// The least that the library takes, beside its tiles, to remember a board that must not come twice.
const DISTINCT_BYTES: usize = 16;

#[pymethods]
impl Solver {
    /// A random board other than the goal, uniform among those that qualify.
    ///
    /// `distance` is a number, a pair that includes both ends, or a `range`. Above 12 cells it is
    /// exact but the choice is not uniform; with a `quick` effort, both of the board's bounds lie
    /// in it, at any size. `about` is the rough length of its quick path, at any size. `keep` is a goal
    /// that it already meets, such as `"rows"`. With `mixed`, half the boards are unsolvable. A `seed`
    /// gives the same board on every platform.
    #[pyo3(signature = (
        *, distance=None, solvable=true, seed=None, quick=None, about=None, keep=None, mixed=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scramble(
        &self,
        py: Python<'_>,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        about: Option<u32>,
        keep: Option<BoardText>,
        mixed: bool,
    ) -> PyResult<Rows> {
        let choices = Choices { distance, solvable, seed, quick, about, keep, mixed };
        Ok(self.lists(py, &choices.for_one_board()?)?.remove(0))
    }

    /// `count` boards, each drawn as by `scramble`. With `distinct`, none comes twice. With `each`,
    /// there are so many for each distance of the range, nearest first.
    #[pyo3(signature = (
        count, *, distance=None, solvable=true, seed=None, quick=None, about=None, keep=None,
        mixed=false, distinct=false, each=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scrambles(
        &self,
        py: Python<'_>,
        count: u64,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        about: Option<u32>,
        keep: Option<BoardText>,
        mixed: bool,
        distinct: bool,
        each: bool,
    ) -> PyResult<Vec<Rows>> {
        let choices = Choices { distance, solvable, seed, quick, about, keep, mixed };
        self.lists(py, &Scramble { count, distinct, each, ..choices.for_one_board()? })
    }

    /// `scrambles` as an (N, rows, columns) `uint8` array, drawn on every core unless they are
    /// `distinct` or `each`. For a seed, the first 4,096 are those of `scrambles`.
    #[pyo3(signature = (
        count, *, distance=None, solvable=true, seed=None, quick=None, about=None, keep=None,
        mixed=false, distinct=false, each=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scramble_array<'py>(
        &self,
        py: Python<'py>,
        count: u64,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        about: Option<u32>,
        keep: Option<BoardText>,
        mixed: bool,
        distinct: bool,
        each: bool,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let choices = Choices { distance, solvable, seed, quick, about, keep, mixed };
        let scramble = Scramble { count, distinct, each, ..choices.for_one_board()? };
        let size = self.goal.size();
        let tiles = run_detached(py, is_brief(&scramble), |interrupt| {
            let (shuffles, count) = self.open_shuffles(&scramble, interrupt)?;
            memory::check_room(count, bytes_while_drawing_array(size, distinct))?;
            shuffles.tiles(count).map_err(to_exception)
        })?;
        to_array(py, tiles, size)
    }
}

impl Solver {
    fn lists(&self, py: Python<'_>, scramble: &Scramble) -> PyResult<Vec<Rows>> {
        run_detached(py, is_brief(scramble), |interrupt| {
            let (shuffles, count) = self.open_shuffles(scramble, interrupt)?;
            memory::check_room(count, bytes_as_lists(self.goal.size()))?;
            let mut boards = memory::reserve(count)?;
            for board in shuffles.take_while(|_| !interrupt.is_set()) {
                boards.push(to_rows(board.map_err(to_exception)?));
            }
            Ok(boards)
        })
    }

    /// The boards, and their number.
    fn open_shuffles(
        &self,
        scramble: &Scramble,
        interrupt: &Interrupt,
    ) -> PyResult<(Shuffles, usize)> {
        let tablebase = self.tablebase.stop_when(interrupt.stop_condition());
        let shuffles = tablebase.scramble(scramble).map_err(to_exception)?;
        let count = shuffles.remaining().try_into().unwrap_or(usize::MAX);
        Ok((shuffles, count))
    }
}

/// The keywords that every scramble takes.
struct Choices {
    distance: Option<DistanceArgument>,
    solvable: bool,
    seed: Option<u64>,
    quick: Option<u32>,
    about: Option<u32>,
    keep: Option<BoardText>,
    mixed: bool,
}

impl Choices {
    fn for_one_board(self) -> PyResult<Scramble> {
        Ok(Scramble {
            seed: self.seed.unwrap_or_else(random_seed),
            unsolvable: !self.solvable,
            mixed: self.mixed,
            keep: self.keep.map(|goal| goal.text.parse()).transpose().map_err(to_exception)?,
            distance: self.distance.map(|distance| distance.range),
            about: self.about,
            quick: self.quick.map(Effort::new).transpose().map_err(to_exception)?,
            ..Scramble::default()
        })
    }
}

/// Whether it needs no table, no search and no more than milliseconds.
fn is_brief(scramble: &Scramble) -> bool {
    const MOST_BOARDS: u64 = 1024;
    scramble.count <= MOST_BOARDS && scramble.distance.is_none() && scramble.about.is_none()
}

/// The memory of one board as a list of rows.
fn bytes_as_lists(size: Size) -> usize {
    let lists = 1 + size.rows();
    let items = size.rows() + size.cells();
    lists * LIST_BYTES + items * LIST_ITEM_BYTES
}

/// The memory of one board in `Shuffles::tiles`, which draws its tiles and then copies them.
fn bytes_while_drawing_array(size: Size, distinct: bool) -> usize {
    let tiles = 2 * size.cells();
    if distinct { tiles + DISTINCT_BYTES } else { tiles }
}

/// A forked process inherits its parent's random state, so the process's id is mixed in.
fn random_seed() -> u64 {
    RandomState::new().hash_one(process::id())
}

/// One distance, a pair that includes both ends, or a `range`.
struct DistanceArgument {
    range: RangeInclusive<u32>,
}

impl FromPyObject<'_, '_> for DistanceArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let not_a_distance = || {
            PyTypeError::new_err(
                "a distance is a whole number, a pair that includes both ends, or a range of step 1",
            )
        };
        if let Ok(range) = value.cast::<PyRange>() {
            if range.step()? != 1 {
                return Err(not_a_distance());
            }
            let least = u32::try_from(range.start()?).map_err(|_| not_a_distance())?;
            let most = u32::try_from(range.stop()? - 1).map_err(|_| not_a_distance())?;
            return Ok(Self { range: least..=most });
        }
        // A NumPy array has `__index__` too, and may be a pair.
        let is_number = value.hasattr("__index__")? && !value.hasattr("__len__")?;
        if is_number {
            let distance: u32 = value.extract().map_err(|_| not_a_distance())?;
            return Ok(Self { range: distance..=distance });
        }
        let [least, most]: [u32; 2] = value.extract().map_err(|_| not_a_distance())?;
        Ok(Self { range: least..=most })
    }
}
