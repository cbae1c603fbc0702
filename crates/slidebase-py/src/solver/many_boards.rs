//! Distances, paths and hints for a whole array or list of boards.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use slidebase::{AnyBoard, Direction, Effort, Error, Hint, Notation, Tablebase, record};

use super::{class::Solver, query::Query};
use crate::{answers::Answer, errors::to_exception, moves::read_notation};

#[pymethods]
impl Solver {
    /// `distance` for each board of an (N, cells) or (N, rows, columns) array, or of a list, as
    /// `int16` with -1 for unsolvable. Other threads can run meanwhile.
    ///
    /// If some boards are too hard or time out, the others are still answered. The exception then has
    /// those boards' `rows`, and the whole array as `answers`, with -2 for them.
    fn distances<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let to_array = |distances| Ok(PyArray1::from_vec(boards.py(), distances));
        self.prove_all(boards, MoveCounts::Distances, UNPROVED, to_array)
    }

    /// `bound` for each board, as `distances` gives them.
    fn bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let bounds = self.ask_all(boards, MoveCounts::Bounds)?;
        Ok(PyArray1::from_vec(boards.py(), bounds))
    }

    /// An (N, 4) mask of each board's best moves. The columns are the blank's down, left, right and up.
    fn hints<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        self.prove_all(boards, HintMasks, [false; 4], |masks| to_masks(boards.py(), masks))
    }

    /// `solve` for each board of an array or a list.
    #[pyo3(signature = (boards, *, notation="blank"))]
    fn paths(&self, boards: &Bound<'_, PyAny>, notation: &str) -> PyResult<Vec<Option<String>>> {
        let notation = read_notation(notation)?;
        self.prove_all(boards, ShortestPaths { notation }, None, Ok)
    }

    /// `quick` for each board of an array or a list.
    #[pyo3(signature = (boards, effort=4, *, notation="blank"))]
    fn quick_paths(
        &self,
        boards: &Bound<'_, PyAny>,
        effort: u32,
        notation: &str,
    ) -> PyResult<Vec<Option<Answer<record::Solution>>>> {
        let effort = Effort::new(effort).map_err(to_exception)?;
        let notation = read_notation(notation)?;
        self.ask_all(boards, QuickPaths { effort, notation })
    }
}

/// An array of numbers has no `None`.
const UNSOLVABLE: i16 = -1;
const UNPROVED: i16 = -2;

/// An (N, 4) array, with a column for each direction.
pub fn to_masks(py: Python<'_>, masks: Vec<[bool; 4]>) -> PyResult<Bound<'_, PyArray2<bool>>> {
    let shape = [masks.len(), Direction::ALL.len()];
    PyArray1::from_vec(py, masks.into_flattened()).reshape(shape)
}

enum MoveCounts {
    Distances,
    Bounds,
}

impl Query for MoveCounts {
    type Answer = i16;

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        _: usize,
        boards: &[B],
        answers: &mut Vec<i16>,
    ) -> Result<(), Error> {
        let counts = match self {
            Self::Distances => tablebase.distances(boards)?,
            Self::Bounds => tablebase.bounds(boards)?,
        };
        let to_number = |count: Option<u32>| count.map_or(UNSOLVABLE, |count| count as i16);
        answers.extend(counts.into_iter().map(to_number));
        Ok(())
    }
}

/// For each direction of the blank, whether a best move goes that way.
struct HintMasks;

impl Query for HintMasks {
    type Answer = [bool; 4];

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        _: usize,
        boards: &[B],
        answers: &mut Vec<[bool; 4]>,
    ) -> Result<(), Error> {
        let is_best = |hint: Option<Hint>, direction| {
            hint.is_some_and(|hint| hint.moves().any(|best| best.direction() == direction))
        };
        for hint in tablebase.hints(boards)? {
            answers.push(Direction::ALL.map(|direction| is_best(hint, direction)));
        }
        Ok(())
    }
}

struct ShortestPaths {
    notation: Notation,
}

impl Query for ShortestPaths {
    type Answer = Option<String>;

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        _: usize,
        boards: &[B],
        answers: &mut Vec<Option<String>>,
    ) -> Result<(), Error> {
        let paths = tablebase.solutions(boards)?;
        for (&board, path) in boards.iter().zip(paths) {
            answers.push(path.map(|path| path.spell(board, self.notation).to_string()));
        }
        Ok(())
    }

    fn notation(&self) -> Notation {
        self.notation
    }
}

struct QuickPaths {
    effort: Effort,
    notation: Notation,
}

impl Query for QuickPaths {
    type Answer = Option<Answer<record::Solution>>;

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        _: usize,
        boards: &[B],
        answers: &mut Vec<Option<Answer<record::Solution>>>,
    ) -> Result<(), Error> {
        let paths = tablebase.quick(self.effort).solutions(boards)?;
        for (&board, path) in boards.iter().zip(paths) {
            answers.push(path.map(|path| {
                Answer::new("Solution", record::Solution::new(&path, board, self.notation))
            }));
        }
        Ok(())
    }
}
