//! The commands that print one line for each board.

use std::io::Write;

use anyhow::Result;
use slidebase::{Board, Error, Goal, Grid, Notation, Tablebase, internal::Workers};
use slidebase_input::{Case, Item, Run};

use crate::{
    advice::Advice,
    answer::{Asking, Question},
    explain,
    flags::Query,
    input::{Input, Origin},
    pipe,
    printer::Printer,
    report, setup,
    status::Status,
};

pub fn run(question: Question, notation: Notation, query: &Query) -> Result<Status> {
    let tablebase = setup::tablebase(query.puzzle, &query.source, query.work, query.timeout)?
        .stop_when(pipe::is_unread);
    let (asking, workers) =
        (Asking { question, notation, json: query.json.json }, Workers::new(query.work.threads));
    let session = Session { asking, query, tablebase: &tablebase, workers: &workers };
    let mut printer = Printer::new(asking.json);
    let mut advice = Advice::new();
    let goals = (question != Question::Rank).then_some(query.puzzle);
    let input = Input {
        boards: &query.boards,
        tablebase: &tablebase,
        answers: None,
        goals,
        workers: &workers,
    };
    let all_read = input.each_batch(|origin, items| {
        if question != Question::Rank {
            advice.hear_all(&tablebase, &items);
        }
        session.answer(origin, &items, &mut printer)
    })?;
    advice.give();
    Ok(printer.finish(all_read))
}

struct Session<'a> {
    asking: Asking,
    query: &'a Query,
    tablebase: &'a Tablebase,
    workers: &'a Workers,
}

/// What one thread answers at a time.
enum Task<'a> {
    /// Some boards of a run, and the place of the first in it.
    Boards(&'a [Board], &'a Run, usize),
    Case(&'a Case),
    Report(&'a Item),
}

impl Session<'_> {
    fn answer(&self, origin: Origin<'_>, items: &[Item], printer: &mut Printer) -> Result<()> {
        let mut tasks = Vec::new();
        for item in items {
            match item {
                Item::Boards(run) => {
                    let is_free =
                        matches!(self.asking.question, Question::Solvable | Question::Rank);
                    let each = if is_free {
                        run.boards.len()
                    } else {
                        self.tablebase.batch_len(run.boards[0].size())
                    };
                    let chunks = run.boards.chunks(each).zip((0..).step_by(each));
                    tasks.extend(chunks.map(|(boards, first)| Task::Boards(boards, run, first)));
                }
                Item::Case(case) => tasks.push(Task::Case(case)),
                item => tasks.push(Task::Report(item)),
            }
        }
        let deliver = |task: &Task<'_>, text| self.deliver(origin, task, text, printer);
        self.workers.in_order(&tasks, |task| self.work(task), deliver)?;
        Ok(printer.out.flush()?)
    }

    fn work(&self, task: &Task<'_>) -> Result<Vec<u8>, Error> {
        match *task {
            Task::Boards(boards, ..) => self.asking.answer(self.tablebase, boards),
            Task::Case(&Case { board, goal: None, .. }) => {
                self.asking.answer(self.tablebase, &[board])
            }
            Task::Case(case) if self.has_two_goals(case) => Ok(Vec::new()),
            Task::Case(&Case { board, goal: Some(goal), .. }) => {
                self.asking.answer(&self.tablebase.for_goal(goal), &[board])
            }
            Task::Report(_) => Ok(Vec::new()),
        }
    }

    fn has_two_goals(&self, case: &Case) -> bool {
        let differ = |(flag, own): (Goal, Grid)| flag.grid(own.size()) != Ok(own);
        self.query.puzzle.goal.zip(case.goal).is_some_and(differ)
    }

    fn deliver(
        &self,
        origin: Origin<'_>,
        task: &Task<'_>,
        text: Result<Vec<u8>, Error>,
        printer: &mut Printer,
    ) -> Result<()> {
        let (lines, goal): (Vec<_>, _) = match (task, &text) {
            (Task::Report(item), _) => return Ok(printer.report(origin, item)?),
            (Task::Case(case), _) if self.has_two_goals(case) => {
                return Ok(printer.error(
                    origin,
                    case.line,
                    "this board's own goal differs from --goal",
                )?);
            }
            (_, Ok(text)) => return Ok(report::beside_bar(|| printer.out.write_all(text))?),
            (Task::Case(case), _) => (
                vec![case.line],
                case.goal.map_or_else(|| self.tablebase.goal_at(case.board.size()), Ok),
            ),
            (&Task::Boards(boards, run, first), _) => (
                (first..first + boards.len()).map(|at| run.line(at)).collect(),
                self.tablebase.goal_at(boards[0].size()),
            ),
        };
        let Err(error) = text else { return Ok(()) };
        match explain::refusal(&error) {
            Some(cause) => {
                Ok(lines.into_iter().try_for_each(|line| printer.error(origin, line, &cause))?)
            }
            None => Err(explain::failure(error, &goal?, &self.query.source)),
        }
    }
}
