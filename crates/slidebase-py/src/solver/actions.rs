//! Whole arrays of actions, for training and for data sets. An action is where the blank goes: 0 to 3
//! for down, left, right and up.

use std::array;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyString,
};
use slidebase::{AnyBoard, Direction, Effort, Error, Grade, Notation, Reply, Tablebase};

use super::{class::Solver, many_boards::to_masks, query::Query};
use crate::{
    batch::to_native_array,
    boards::to_array,
    errors::{bad_row, to_exception},
    memory,
    moves::{MovesText, read_notation},
};

/// Fills a row of actions that is shorter than the others, and stands for a number that is not known.
const NOTHING: i64 = -1;
/// The bits of a step's flags, above one for each direction that is legal next.
const LEGAL_BIT: usize = 4;
const SOLVED_BIT: usize = 5;

#[pymethods]
impl Solver {
    /// Takes one action on each board of an array or a list: 0 to 3 for the blank's down, left, right
    /// and up. An illegal one leaves its board as it is. This needs no table.
    fn step<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let directions = read_actions(actions)?;
        check_pairing(boards, directions.len(), "actions")?;
        let mut numbers = [0; 256];
        for (tile, number) in self.goal.each_tile().zip(self.goal.numbers()) {
            numbers[usize::from(tile)] = number;
        }
        let bytes = self.ask_all(boards, Steps { directions: &directions, numbers })?;
        let size = self.goal.size();
        let count = directions.len();
        let mut tiles = memory::reserve(count * size.cells())?;
        let mut legal = memory::reserve(count)?;
        let mut solved = memory::reserve(count)?;
        let mut masks = memory::reserve(count)?;
        for row in bytes.chunks_exact(size.cells() + 1) {
            let flag = |bit: usize| row[0] >> bit & 1 == 1;
            masks.push(array::from_fn(flag));
            legal.push(flag(LEGAL_BIT));
            solved.push(flag(SOLVED_BIT));
            tiles.extend_from_slice(&row[1..]);
        }
        let py = boards.py();
        let [legal, solved] = [legal, solved].map(|flags| PyArray1::from_vec(py, flags));
        let fields = (to_array(py, tiles, size)?, legal, solved, to_masks(py, masks)?);
        answers_module(py)?.call_method1("Step", fields)
    }

    /// An (N, 4) mask of each board's legal actions. This needs no table.
    fn action_masks<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        to_masks(boards.py(), self.ask_all(boards, LegalMasks)?)
    }

    /// `check` with `find_distance` for each board and its own answer, as arrays, on every core.
    ///
    /// `answers` is an (N, moves) array of actions, in which -1 fills the shorter rows, or a list of
    /// answers as `check` takes them. One that is not moves is `"unreadable"`.
    #[pyo3(signature = (boards, answers, *, notation="blank", quick=None))]
    fn checks<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        answers: &Bound<'py, PyAny>,
        notation: &str,
        quick: Option<u32>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = boards.py();
        let notation = read_notation(notation)?;
        let effort = quick.map(Effort::new).transpose().map_err(to_exception)?;
        if answers.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "expected an array or a list of answers, not a string",
            ));
        }
        let texts = memory::collect(answers, |row, answer| read_answer(row, &answer, notation))?;
        check_pairing(boards, texts.len(), "answers")?;
        let checked = self.ask_all(boards, Checks { texts: &texts, notation, effort })?;
        let (names, numbers): (Vec<_>, Vec<_>) = checked.into_iter().unzip();
        let shape = [numbers.len(), NUMBERS_OF_A_CHECK];
        let numbers = PyArray1::from_vec(py, numbers.into_flattened()).reshape(shape)?;
        answers_module(py)?.call_method1("_verdicts", (names, numbers))
    }
}

fn answers_module(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("slidebase.answers")
}

fn check_pairing(boards: &Bound<'_, PyAny>, count: usize, name: &str) -> PyResult<()> {
    match boards.len()? {
        boards if boards == count => Ok(()),
        boards => {
            Err(PyValueError::new_err(format!("there are {boards} boards, but {count} {name}")))
        }
    }
}

fn direction(row: usize, action: i64) -> PyResult<Direction> {
    let direction = usize::try_from(action).ok().and_then(|index| Direction::ALL.get(index));
    let cause = || format!("an action is 0 to 3, for down, left, right and up, and not {action}");
    direction.copied().ok_or_else(|| bad_row(row, cause()))
}

fn read_actions(actions: &Bound<'_, PyAny>) -> PyResult<Vec<Direction>> {
    let array = to_native_array(actions)?;
    let kind: char = array.getattr("dtype")?.getattr("kind")?.extract()?;
    let is_whole = matches!(kind, 'i' | 'u') || array.getattr("size")?.eq(0)?;
    if !is_whole || array.getattr("ndim")?.ne(1)? {
        return Err(PyTypeError::new_err("the actions are whole numbers, one for each board"));
    }
    let numbers: PyReadonlyArray1<i64> = array.call_method1("astype", ("int64",))?.extract()?;
    numbers.as_slice()?.iter().enumerate().map(|(row, &action)| direction(row, action)).collect()
}

/// An answer as text, or `None` for the claim that there is no path.
fn read_answer(
    row: usize,
    answer: &Bound<'_, PyAny>,
    notation: Notation,
) -> PyResult<Option<String>> {
    if answer.is_none() {
        return Ok(None);
    }
    let plain =
        if answer.hasattr("tolist")? { answer.call_method0("tolist")? } else { answer.clone() };
    // In any other notation, numbers are labels or the user's own symbols.
    let actions = plain.extract::<Vec<i64>>().ok().filter(|_| notation == Notation::Blank);
    let Some(mut actions) = actions else {
        let moves: MovesText = plain.extract().map_err(|error: PyErr| bad_row(row, error))?;
        return Ok(Some(moves.text));
    };
    while actions.pop_if(|&mut action| action == NOTHING).is_some() {}
    let letters = actions.into_iter().map(|action| Ok(direction(row, action)?.letter()));
    letters.collect::<PyResult<_>>().map(Some)
}

/// Its answer for a board is several bytes: its flags, and then the tiles after the step.
struct Steps<'a> {
    directions: &'a [Direction],
    /// Each tile's number, which differs from it with a picture's own numbers.
    numbers: [u8; 256],
}

impl Query for Steps<'_> {
    type Answer = u8;
    const NEEDS_TABLE: bool = false;

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        first_row: usize,
        boards: &[B],
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        for step in &tablebase.step(boards, rows_of(self.directions, first_row, boards.len()))? {
            let mut flags =
                u8::from(step.was_legal) << LEGAL_BIT | u8::from(step.is_solved) << SOLVED_BIT;
            for (bit, is_legal) in step.board.legal_steps().into_iter().enumerate() {
                flags |= u8::from(is_legal) << bit;
            }
            bytes.push(flags);
            bytes.extend(step.board.each_tile().map(|tile| self.numbers[usize::from(tile)]));
        }
        Ok(())
    }
}

/// Some rows of a list. There are none if it is too short, which the library then refuses.
fn rows_of<T>(list: &[T], first: usize, count: usize) -> &[T] {
    list.get(first..first + count).unwrap_or_default()
}

struct LegalMasks;

impl Query for LegalMasks {
    type Answer = [bool; 4];
    const NEEDS_TABLE: bool = false;

    fn run<B: AnyBoard>(
        &self,
        _: &Tablebase,
        _: usize,
        boards: &[B],
        masks: &mut Vec<[bool; 4]>,
    ) -> Result<(), Error> {
        masks.extend(boards.iter().map(B::legal_steps));
        Ok(())
    }
}

const NUMBERS_OF_A_CHECK: usize = 6;

struct Checks<'a> {
    texts: &'a [Option<String>],
    notation: Notation,
    effort: Option<Effort>,
}

impl Query for Checks<'_> {
    /// The verdict's name, and the other fields of `Verdicts` in their order.
    type Answer = (&'static str, [i64; NUMBERS_OF_A_CHECK]);

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        first_row: usize,
        boards: &[B],
        answers: &mut Vec<Self::Answer>,
    ) -> Result<(), Error> {
        let texts = rows_of(self.texts, first_row, boards.len()).iter().map(Option::as_deref);
        let reply = |text| Reply::Prose { text, found: Some(text) };
        let replies: Vec<_> = texts.map(|text| text.map_or(Reply::NoPath, reply)).collect();
        let grader = tablebase.grader(self.notation).quick(self.effort).find_distance(true);
        for grade in grader.grades(boards, &replies)? {
            let Grade { passes, length, at_least, at_most, left_at_least, left_at_most, .. } =
                grade;
            let numbers =
                [Some(passes.into()), length, at_least, at_most, left_at_least, left_at_most];
            let known = |number: Option<u64>| number.map_or(NOTHING, |number| number as i64);
            answers.push((grade.verdict.name(), numbers.map(known)));
        }
        Ok(())
    }
}
