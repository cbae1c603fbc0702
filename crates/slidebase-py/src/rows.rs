//! Answers many boards into an array, on several threads and with the interpreter released.

use std::{num::NonZero, ops::Range};

use pyo3::prelude::*;
use slidebase::{AnyBoard, Error, Grid, Size, internal::Workers};

use crate::{
    errors::{in_row, raise},
    interrupt::{self, Interrupt},
};

/// Boards converted at a time: few enough to stay in the cache.
const CHUNK: usize = 2048;
/// The fewest boards that are worth a thread.
const SHARE: usize = 16 * CHUNK;

/// A question for whole arrays.
pub trait Question: Sync {
    type Answer: Send;

    fn threads(&self) -> Option<NonZero<usize>>;

    /// Whether a small board can be packed, as one with identical tiles cannot.
    fn packs(&self) -> bool {
        true
    }

    fn read(&self, text: &str, size: Option<Size>) -> Result<Grid, Error> {
        Ok(Grid::parse(text, size)?)
    }

    /// Appends an answer for each board.
    fn ask<B: AnyBoard>(
        &self,
        boards: &[B],
        answers: &mut Vec<Self::Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Error>;
}

/// `read` gives the boards of some rows, up to the first bad one.
pub fn answer_rows<B: AnyBoard, Q: Question>(
    py: Python<'_>,
    count: usize,
    read: impl Fn(Range<usize>, &mut Vec<B>) -> Result<(), Error> + Sync,
    question: &Q,
) -> PyResult<Vec<Q::Answer>> {
    interrupt::run(py, |interrupt| {
        let answer_share = |&start: &usize| {
            let end = count.min(start + SHARE);
            let (mut boards, mut answers) =
                (Vec::with_capacity(CHUNK), Vec::with_capacity(end - start));
            for first in (start..end).step_by(CHUNK).take_while(|_| !interrupt.is_set()) {
                boards.clear();
                read(first..end.min(first + CHUNK), &mut boards)
                    .map_err(|cause| in_row(first + boards.len(), cause))?;
                question.ask(&boards, &mut answers, interrupt).map_err(raise)?;
            }
            PyResult::Ok(answers)
        };
        let (starts, mut all) =
            ((0..count).step_by(SHARE).collect::<Vec<_>>(), Vec::with_capacity(count));
        Workers::new(question.threads())
            .in_order(&starts, answer_share, |_, answers| answers.map(|it| all.extend(it)))?;
        Ok(all)
    })
}
