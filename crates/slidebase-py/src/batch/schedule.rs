//! Divides a batch into shares for the threads, and each share into chunks for the library.

use std::ops::Range;

use pyo3::prelude::*;
use slidebase::{AnyBoard, Error, Workers};

use super::question::Question;
use crate::{
    errors::{bad_row, to_exception},
    interrupt::{Interrupt, run_detached},
    memory,
};

/// Boards that are read and answered at a time: few enough to stay in the cache.
const CHUNK_ROWS: usize = 2048;
/// The fewest look-ups that take longer than starting a thread for them.
const MAX_SHARE_ROWS: usize = 16 * CHUNK_ROWS;
/// Searches differ in length, so with several shares each the threads finish closer together.
const SHARES_PER_THREAD: usize = 8;

/// Answers `count` boards, in their order.
///
/// `read` appends the boards of some rows to an empty vector, and stops at the first bad one.
pub fn answer_rows<B: AnyBoard, Q: Question>(
    py: Python<'_>,
    count: usize,
    read: impl Fn(Range<usize>, &mut Vec<B>) -> Result<(), Error> + Sync,
    question: &Q,
) -> PyResult<Vec<Q::Answer>> {
    let workers = Workers::new(question.threads());
    let mut answers = memory::reserve(count)?;
    let shares: Vec<_> = split(0..count, share_length(count, workers.count())).collect();
    let is_brief = count <= MAX_SHARE_ROWS && question.is_instant();
    run_detached(py, is_brief, |interrupt| {
        let work = |share: &Range<usize>| answer_share(share.clone(), &read, question, interrupt);
        workers.in_order(&shares, work, |_, share_answers| {
            answers.extend(share_answers?);
            Ok(())
        })
    })?;
    Ok(answers)
}

/// A batch of one share starts no threads here, and the library spreads its searches over the cores.
/// Within one of several shares the library stays on that thread, so every thread needs some.
fn share_length(count: usize, threads: usize) -> usize {
    if count <= MAX_SHARE_ROWS {
        return MAX_SHARE_ROWS;
    }
    let shares = threads.saturating_mul(SHARES_PER_THREAD);
    count.div_ceil(shares).min(MAX_SHARE_ROWS)
}

fn answer_share<B: AnyBoard, Q: Question>(
    share: Range<usize>,
    read: impl Fn(Range<usize>, &mut Vec<B>) -> Result<(), Error>,
    question: &Q,
    interrupt: &Interrupt,
) -> PyResult<Vec<Q::Answer>> {
    let mut boards = Vec::with_capacity(CHUNK_ROWS);
    let mut answers = Vec::with_capacity(share.len());
    for chunk in split(share, CHUNK_ROWS) {
        if interrupt.is_set() {
            break;
        }
        boards.clear();
        if let Err(cause) = read(chunk.clone(), &mut boards) {
            return Err(bad_row(chunk.start + boards.len(), cause));
        }
        question.answer(chunk.start, &boards, &mut answers, interrupt).map_err(to_exception)?;
    }
    Ok(answers)
}

/// Consecutive runs of `length` rows. The last may be shorter.
fn split(rows: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    let end = rows.end;
    rows.step_by(length).map(move |start| start..end.min(start + length))
}
