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
use slidebase::{Effort, Shuffles, Size, Wanted};

use super::class::Solver;
use crate::{
    boards::{Rows, to_array, to_rows},
    errors::to_exception,
    interrupt::{Interrupt, run_interruptibly},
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
    /// in it, at any size. A `seed` gives the same board on every platform.
    #[pyo3(signature = (*, distance=None, solvable=true, seed=None, quick=None))]
    fn scramble(
        &self,
        py: Python<'_>,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
    ) -> PyResult<Rows> {
        let mut boards = self.scrambles(py, 1, distance, solvable, seed, quick, false)?;
        Ok(boards.remove(0))
    }

    /// `count` boards, each drawn as by `scramble`. With `distinct`, none comes twice.
    #[pyo3(signature = (count, *, distance=None, solvable=true, seed=None, quick=None, distinct=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scrambles(
        &self,
        py: Python<'_>,
        count: usize,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        distinct: bool,
    ) -> PyResult<Vec<Rows>> {
        let wanted = wanted(distance, solvable, quick)?;
        run_interruptibly(py, |interrupt| {
            let shuffles =
                self.open_shuffles(wanted, seed, distinct.then_some(count), interrupt)?;
            memory::check_room(count, bytes_as_lists(self.goal.size()))?;
            let mut boards = memory::reserve(count)?;
            for board in shuffles.take(count) {
                if interrupt.is_set() {
                    break;
                }
                boards.push(to_rows(board.map_err(to_exception)?));
            }
            Ok(boards)
        })
    }

    /// `scrambles` as an (N, rows, columns) `uint8` array, drawn on every core unless they are
    /// `distinct`. For a seed, the first 4,096 are those of `scrambles`.
    #[pyo3(signature = (count, *, distance=None, solvable=true, seed=None, quick=None, distinct=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn scramble_array<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        distance: Option<DistanceArgument>,
        solvable: bool,
        seed: Option<u64>,
        quick: Option<u32>,
        distinct: bool,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let wanted = wanted(distance, solvable, quick)?;
        let size = self.goal.size();
        let tiles = run_interruptibly(py, |interrupt| {
            let shuffles =
                self.open_shuffles(wanted, seed, distinct.then_some(count), interrupt)?;
            memory::check_room(count, bytes_while_drawing_array(size, distinct))?;
            shuffles.tiles(count).map_err(to_exception)
        })?;
        to_array(py, tiles, size)
    }
}

impl Solver {
    /// `distinct` is the number of boards that must differ, if any must.
    fn open_shuffles(
        &self,
        wanted: Wanted,
        seed: Option<u64>,
        distinct: Option<usize>,
        interrupt: &Interrupt,
    ) -> PyResult<Shuffles> {
        let tablebase = self.tablebase.stop_when(interrupt.stop_condition());
        let shuffles = tablebase.shuffles(wanted, seed.unwrap_or_else(random_seed));
        shuffles
            .and_then(|shuffles| shuffles.distinct(distinct.map(|count| count as u64)))
            .map_err(to_exception)
    }
}

fn wanted(
    distance: Option<DistanceArgument>,
    solvable: bool,
    quick: Option<u32>,
) -> PyResult<Wanted> {
    let effort = quick.map(Effort::new).transpose().map_err(to_exception)?;
    Wanted::new(solvable, distance.map(|distance| distance.range), effort).map_err(to_exception)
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
