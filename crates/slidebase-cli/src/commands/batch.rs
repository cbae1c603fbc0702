//! The commands that print one line for each board.

use std::{
    fmt::Display,
    io::{self, StdoutLock, Write},
    time::Duration,
};

use anyhow::Result;
use slidebase::{Board, Error, Notation, Solver};
use slidebase_core::limits::MAX_COMPLETE_CELLS;
use slidebase_input::{Item, Run};

use crate::{
    Status,
    advice::Advice,
    answer::{Asking, Question, error_line},
    args::Query,
    input::{self, Origin},
    report,
    resume::{Pause, resuming},
    tables::{TIMED_OUT, Tables, timed},
};

pub fn run(question: Question, notation: Notation, query: &Query) -> Result<Status> {
    let tables = Tables::new(query.puzzle, &query.source, query.work)?;
    let size = tables.size;
    let printer =
        Printer { out: io::stdout().lock(), json: query.json.json, status: Status::Answered };
    let mut session = Session {
        question,
        notation,
        timeout: query.timeout.timeout,
        tables,
        printer,
        advice: Advice::new(),
    };
    let all_read =
        input::each_batch(&query.boards, size, |origin, items| session.take(origin, &items))?;
    session.advice.give();
    Ok(if all_read { session.printer.status } else { Status::Failed })
}

struct Session {
    question: Question,
    notation: Notation,
    timeout: Option<Duration>,
    tables: Tables,
    printer: Printer,
    advice: Advice,
}

/// Boards that one thread answers together.
struct Task<'a> {
    boards: &'a [Board],
    line: u64,
}

impl Session {
    fn take(&mut self, origin: Origin<'_>, items: &[Item]) -> Result<()> {
        let size_of = |item: &Item| run_of(item).map(|run| run.boards[0].size());
        for alike in items.chunk_by(|a, b| size_of(a).is_some() && size_of(a) == size_of(b)) {
            match &alike[0] {
                Item::Boards(_) => {
                    self.answer(origin, &alike.iter().filter_map(run_of).collect::<Vec<_>>())?
                }
                Item::Bad { line, problem } => self.printer.error(origin, *line, problem)?,
                Item::Title { line } => input::note_title(origin, *line),
                Item::Fault { line, problem } => self.printer.fault(origin, *line, problem),
            }
        }
        Ok(self.printer.out.flush()?)
    }

    /// Answers runs of one size.
    fn answer<'a>(&mut self, origin: Origin<'_>, runs: &[&'a Run]) -> Result<()> {
        let size = runs[0].boards[0].size();
        let goal = match self.tables.goal_for(size) {
            Ok(goal) => goal,
            Err(error) => {
                let mut lines =
                    runs.iter().flat_map(|run| (0..run.boards.len()).map(|at| run.line(at)));
                return Ok(lines.try_for_each(|line| self.printer.error(origin, line, &error))?);
            }
        };
        if self.question != Question::Rank {
            self.advice.hear(goal, runs.iter().flat_map(|run| &run.boards));
        }
        // A search is long enough to be a task of its own.
        let each = if self.question.needs_table() && size.cells() > MAX_COMPLETE_CELLS {
            1
        } else {
            usize::MAX
        };
        let tasks_of = |run: &&'a Run| {
            let run = *run;
            run.boards
                .chunks(each)
                .enumerate()
                .map(move |(at, boards)| Task { boards, line: run.line(at) })
        };
        let tasks: Vec<_> = runs.iter().flat_map(tasks_of).collect();
        let (asking, timeout) = (
            Asking {
                question: self.question,
                notation: self.notation,
                json: self.printer.json,
                goal,
            },
            self.timeout,
        );

        resuming(
            &mut self.tables,
            &tasks,
            |tables, task| work(&asking, tables.opened(goal), timeout, task),
            |task, text| match text {
                Err(Pause::Table(_, Error::Stopped)) => {
                    Ok(self.printer.error(origin, task.line, &TIMED_OUT)?)
                }
                text => Ok(self.printer.out.write_all(&text?)?),
            },
        )
    }
}

fn run_of(item: &Item) -> Option<&Run> {
    if let Item::Boards(run) = item { Some(run) } else { None }
}

fn work(
    asking: &Asking,
    solver: Option<&Solver>,
    timeout: Option<Duration>,
    task: &Task<'_>,
) -> Result<Vec<u8>, Pause> {
    if solver.is_none()
        && asking.question.needs_table()
        && task.boards.iter().any(|board| board.can_reach(asking.goal))
    {
        return Err(Pause::NeedsTable(asking.goal));
    }
    let mut text = Vec::new();
    asking
        .answer(solver.map(|solver| timed(solver, timeout)).as_ref(), task.boards, &mut text)
        .map_err(|error| Pause::Table(asking.goal, error))?;
    Ok(text)
}

struct Printer {
    out: StdoutLock<'static>,
    json: bool,
    status: Status,
}

impl Printer {
    /// Reports a board that has no answer, and keeps the lines aligned.
    fn error(&mut self, origin: Origin<'_>, line: u64, error: &dyn Display) -> io::Result<()> {
        self.fault(origin, line, error);
        self.out.write_all(error_line(self.json, line, error).as_bytes())
    }

    fn fault(&mut self, origin: Origin<'_>, line: u64, error: &dyn Display) {
        report::error(format_args!("{}: {error}", origin.at(line)));
        self.status = Status::Failed;
    }
}
