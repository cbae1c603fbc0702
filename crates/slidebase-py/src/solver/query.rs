//! Runs one of the library's calls for many boards on an array or a list.

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{Mutex, PoisonError},
};

use pyo3::prelude::*;
use slidebase::{AnyBoard, Board, Error, Grid, Notation, Size, Tablebase, Workers};

use super::class::Solver;
use crate::{
    batch::{self, Question},
    errors::to_exception_about,
    interrupt::Interrupt,
};

/// One of the library's calls for many boards, with its answers in the form that Python gets.
pub trait Query: Sync {
    type Answer: Send;
    const NEEDS_TABLE: bool = true;

    /// Appends the answers for some boards, the first of which is in this row of the batch.
    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        first_row: usize,
        boards: &[B],
        answers: &mut Vec<Self::Answer>,
    ) -> Result<(), Error>;

    /// How the best path is written for a board that it gives up on.
    fn notation(&self) -> Notation {
        Notation::Blank
    }
}

impl Solver {
    pub(super) fn ask_all<Q: Query>(
        &self,
        boards: &Bound<'_, PyAny>,
        query: Q,
    ) -> PyResult<Vec<Q::Answer>> {
        batch::answer_all(boards, &SolverQuestion { solver: self, query })
    }

    /// As `ask_all`, for a query that may give up on a board, which then gets the answer `unproved`. The
    /// exception is that of the first such board, and has their `rows` and all the `answers`.
    pub(super) fn prove_all<'py, Q: Query<Answer: Clone + Sync>, T: IntoPyObject<'py>>(
        &self,
        boards: &Bound<'py, PyAny>,
        query: Q,
        unproved: Q::Answer,
        convert: impl FnOnce(Vec<Q::Answer>) -> PyResult<T>,
    ) -> PyResult<T> {
        let notation = query.notation();
        let failures = Mutex::default();
        let each = EachAlone { query, unproved, threads: self.threads, failures: &failures };
        let answers = convert(self.ask_all(boards, each)?)?;
        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Some((board, error)) = failures.values().next() else { return Ok(answers) };
        let exception = to_exception_about(error, *board, notation);
        let instance = exception.value(boards.py());
        instance.setattr("rows", Vec::from_iter(failures.keys()))?;
        instance.setattr("answers", answers)?;
        Err(exception)
    }
}

/// A query whose hard boards cost the others nothing.
struct EachAlone<'a, Q: Query> {
    query: Q,
    unproved: Q::Answer,
    threads: Option<NonZero<usize>>,
    /// By their rows.
    failures: &'a Mutex<BTreeMap<usize, (Grid, Error)>>,
}

impl<Q: Query<Answer: Clone + Sync>> Query for EachAlone<'_, Q> {
    type Answer = Q::Answer;

    fn run<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        first_row: usize,
        boards: &[B],
        answers: &mut Vec<Q::Answer>,
    ) -> Result<(), Error> {
        let Some(size) = boards.first().map(B::size) else { return Ok(()) };
        if !tablebase.may_give_up(size, boards.len())? {
            return self.query.run(tablebase, first_row, boards, answers);
        }
        let answer_alone = |&(row, &board): &(usize, &B)| {
            let mut answer = Vec::new();
            match self.query.run(tablebase, row, &[board], &mut answer) {
                Err(error) if error.best_path().is_some() => {
                    let mut failures = self.failures.lock().unwrap_or_else(PoisonError::into_inner);
                    failures.insert(row, (board.into(), error));
                    Ok(vec![self.unproved.clone()])
                }
                outcome => outcome.map(|()| answer),
            }
        };
        let rows: Vec<_> = (first_row..).zip(boards).collect();
        answers.extend(Workers::new(self.threads).map(&rows, answer_alone)?.concat());
        Ok(())
    }
}

/// A query, with the solver whose settings it runs under.
struct SolverQuestion<'a, Q> {
    solver: &'a Solver,
    query: Q,
}

impl<Q: Query> Question for SolverQuestion<'_, Q> {
    type Answer = Q::Answer;

    fn size(&self) -> Option<Size> {
        Some(self.solver.goal.size())
    }

    fn threads(&self) -> Option<NonZero<usize>> {
        self.solver.threads
    }

    fn is_instant(&self) -> bool {
        !Q::NEEDS_TABLE || self.solver.tablebase.is_instant(self.solver.goal.size())
    }

    fn can_pack_boards(&self) -> bool {
        Board::try_from(self.solver.goal).is_ok()
    }

    fn read(&self, text: &str, _: Option<Size>) -> Result<Grid, Error> {
        self.solver.tablebase.read(text)
    }

    fn answer<B: AnyBoard>(
        &self,
        first_row: usize,
        boards: &[B],
        answers: &mut Vec<Q::Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Error> {
        let tablebase = self.solver.tablebase.stop_when(interrupt.stop_condition());
        self.query.run(&tablebase, first_row, boards, answers)
    }
}
