//! Answers tasks in order, opening a table only when one needs it and mending it only when it fails.

use std::io;

use anyhow::Result;
use slidebase::{Board, Error};

use crate::{in_order::in_order, tables::Tables};

/// Why answering had to pause. A table is named by its goal.
pub enum Pause {
    NeedsTable(Board),
    Table(Board, Error),
    Output(io::Error),
}

impl From<io::Error> for Pause {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// As `in_order`, but after a pause that a table can end, it goes on from the task that paused.
pub fn resuming<T: Sync, R: Send>(
    tables: &mut Tables,
    tasks: &[T],
    work: impl Fn(&Tables, &T) -> R + Sync,
    mut deliver: impl FnMut(&T, R) -> Result<(), Pause>,
) -> Result<()> {
    let mut done = 0;
    loop {
        let outcome = in_order(
            &tasks[done..],
            |task| work(tables, task),
            |task, answer| deliver(task, answer).map(|()| done += 1),
        );
        match outcome {
            Ok(()) => return Ok(()),
            Err(Pause::NeedsTable(goal)) => drop(tables.open(goal)?),
            Err(Pause::Table(goal, error)) => tables.mend(goal, error)?,
            Err(Pause::Output(error)) => return Err(error.into()),
        }
    }
}
