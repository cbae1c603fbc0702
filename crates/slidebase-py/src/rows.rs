//! Answers many boards into an array, on several threads and with the interpreter released.

use std::{num::NonZero, ops::Range, panic, thread};

use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use slidebase::{Board, Error, InputError};

use crate::{
    errors::{in_row, raise},
    interrupt::{self, Interrupt},
};

/// Boards converted at a time: few enough to stay in the cache.
const CHUNK: usize = 2048;
/// The fewest boards that are worth a thread.
const SHARE: usize = 16 * CHUNK;

/// Writes an answer for each board.
pub trait Answer<T>: Fn(&[Board], &mut [T], &Interrupt) -> Result<(), Error> + Sync {}
impl<T, F: Fn(&[Board], &mut [T], &Interrupt) -> Result<(), Error> + Sync> Answer<T> for F {}

/// `read` gives the boards of some rows, up to the first bad one. 0 `threads` is one for each core.
pub fn answer_rows<'py, T: Element + Copy + Default>(
    py: Python<'py>,
    count: usize,
    threads: usize,
    read: impl Fn(Range<usize>, &mut Vec<Board>) -> Result<(), InputError> + Sync,
    answer: impl Answer<T>,
) -> PyResult<Bound<'py, PyArray1<T>>> {
    let mut answers = vec![T::default(); count];
    interrupt::run(py, |interrupt| {
        let fill = |start: usize, answers: &mut [T]| -> PyResult<()> {
            let mut boards = Vec::with_capacity(CHUNK);
            let chunks = (start..).step_by(CHUNK).zip(answers.chunks_mut(CHUNK));
            for (first, answers) in chunks.take_while(|_| !interrupt.is_set()) {
                boards.clear();
                read(first..first + answers.len(), &mut boards)
                    .map_err(|cause| in_row(first + boards.len(), cause))?;
                answer(&boards, answers, interrupt).map_err(raise)?;
            }
            Ok(())
        };
        // The first rows go alone, so that the table is opened once.
        let (head, rest) = answers.split_at_mut(count.min(CHUNK));
        fill(0, head)?;
        if rest.len() <= SHARE {
            return fill(CHUNK, rest);
        }
        let threads = NonZero::new(threads).or_else(|| thread::available_parallelism().ok());
        let share = rest.len().div_ceil(threads.map_or(1, NonZero::get)).max(SHARE);
        // Not rayon's global pool, which would not survive Python's `fork`.
        thread::scope(|scope| {
            let start = |(first, answers)| {
                thread::Builder::new().spawn_scoped(scope, move || fill(first, answers))
            };
            let shares = (CHUNK..).step_by(share).zip(rest.chunks_mut(share));
            let workers = shares.map(start).collect::<Result<Vec<_>, _>>()?;
            workers.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
            })
        })
    })?;
    Ok(PyArray1::from_vec(py, answers))
}
