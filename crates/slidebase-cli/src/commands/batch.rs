//! The commands that print one line for each board.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use slidebase::{Board, Error, Grid, Notation, Tablebase, Workers, record::Unproved};
use slidebase_input::{Case, Item, Run};

use crate::{
    answer::{Asking, Question},
    explain,
    flags::Query,
    input::{self, Input, Origin},
    interrupt,
    json::{Text, write_json},
    other_goals::OtherGoals,
    pipe,
    printer::Printer,
    report, setup,
    status::Status,
};

pub fn run(question: Question, notation: Notation, query: &Query) -> Result<Status> {
    run_with_checkpoint(question, notation, query, None)
}

pub fn run_with_checkpoint(
    question: Question,
    notation: Notation,
    query: &Query,
    checkpoint: Option<PathBuf>,
) -> Result<Status> {
    if checkpoint.is_some() {
        interrupt::stop_cleanly_on_signal();
    }
    let request = setup::request(query.puzzle, &query.source, query.work, query.timeout)?;
    // A share prints nothing, so it does not matter whether anyone reads.
    let prints = !matches!(question, Question::Share { .. });
    let is_stopped = move || interrupt::is_ending() || (prints && pipe::is_unread());
    let tablebase = request.checkpoint(checkpoint).open()?.stop_when(is_stopped);
    let asking = Asking { question, notation, json: query.json.json };
    let workers = Workers::new(query.work.threads);
    let answerer = Answerer { asking, query, tablebase: &tablebase, workers: &workers };
    let mut printer = Printer::new(asking.json);
    let mut other_goals = OtherGoals::new(&tablebase);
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
            other_goals.add_items(&items);
        }
        answerer.answer(origin, &items, &mut printer)
    })?;
    other_goals.finish();
    Ok(printer.finish(all_read))
}

struct Answerer<'a> {
    asking: Asking,
    query: &'a Query,
    tablebase: &'a Tablebase,
    workers: &'a Workers,
}

/// What one thread answers at a time.
enum Task<'a> {
    /// Some boards of a run, from its `first` on.
    Boards {
        run: &'a Run,
        first: usize,
        boards: &'a [Board],
    },
    Case(&'a Case),
    /// A board on this line, whose own goal is not that of `--goal`.
    GoalsDiffer {
        line: u64,
    },
    /// An item that is no board.
    Report(&'a Item),
}

impl Answerer<'_> {
    fn answer(&self, origin: Origin<'_>, items: &[Item], printer: &mut Printer) -> Result<()> {
        let tasks = self.tasks(items);
        let print = |task: &Task<'_>, text| self.print(origin, task, text, printer);
        self.workers.in_order(&tasks, |task| self.work(task), print)?;
        Ok(printer.out.flush()?)
    }

    fn tasks<'a>(&self, items: &'a [Item]) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        for item in items {
            match item {
                Item::Boards(run) => {
                    let per_task = self.boards_per_task(run);
                    for (index, boards) in run.boards.chunks(per_task).enumerate() {
                        tasks.push(Task::Boards { run, first: index * per_task, boards });
                    }
                }
                Item::Case(case) if self.do_goals_differ(case) => {
                    tasks.push(Task::GoalsDiffer { line: case.line });
                }
                Item::Case(case) => tasks.push(Task::Case(case)),
                item => tasks.push(Task::Report(item)),
            }
        }
        tasks
    }

    fn boards_per_task(&self, run: &Run) -> usize {
        match self.asking.question {
            // These need no table and no search.
            Question::Solvable | Question::Rank => run.boards.len(),
            _ => self.tablebase.batch_len(run.boards[0].size()),
        }
    }

    fn do_goals_differ(&self, case: &Case) -> bool {
        input::do_goals_differ(self.query.puzzle.goal, case.goal, case.board.size())
    }

    /// The lines that answer a task's boards.
    fn work(&self, task: &Task<'_>) -> Result<Vec<u8>, Error> {
        let _saves_before_ending = interrupt::delay_ending();
        match *task {
            Task::Boards { boards, .. } => self.asking.answer(self.tablebase, boards),
            Task::Case(case) => match case.goal {
                Some(goal) => self.asking.answer(&self.tablebase.for_goal(goal), &[case.board]),
                None => self.asking.answer(self.tablebase, &[case.board]),
            },
            Task::GoalsDiffer { .. } | Task::Report(_) => Ok(Vec::new()),
        }
    }

    /// A board that is refused gets `error`. Any other error ends the batch.
    fn print(
        &self,
        origin: Origin<'_>,
        task: &Task<'_>,
        text: Result<Vec<u8>, Error>,
        printer: &mut Printer,
    ) -> Result<()> {
        match (task, text) {
            (Task::Report(item), _) => printer.report(origin, item)?,
            (Task::GoalsDiffer { line }, _) => {
                printer.error(origin, *line, input::GOALS_DIFFER)?;
            }
            (_, Ok(text)) => report::beside_bar(|| printer.out.write_all(&text))?,
            (Task::Case(case), Err(error)) => {
                let error = refusal_or_fatal(error)?;
                self.print_refusal(printer, origin, case.line, case.board, &error)?;
            }
            (&Task::Boards { run, first, boards: &[board] }, Err(error)) => {
                let error = refusal_or_fatal(error)?;
                self.print_refusal(printer, origin, run.line(first), board.into(), &error)?;
            }
            // The refusal may be about only one of them.
            (&Task::Boards { run, first, boards }, Err(error)) => {
                refusal_or_fatal(error)?;
                for (first, boards) in (first..).zip(boards.chunks(1)) {
                    let alone = Task::Boards { run, first, boards };
                    self.print(origin, &alone, self.work(&alone), printer)?;
                }
            }
        }
        Ok(())
    }

    /// A search that gave up also has its bounds and its best path in JSON.
    fn print_refusal(
        &self,
        printer: &mut Printer,
        origin: Origin<'_>,
        line: u64,
        board: Grid,
        error: &Error,
    ) -> io::Result<()> {
        let cause = explain::describe(error);
        let unproved = Unproved::new(error, board, self.asking.notation);
        let Some(unproved) = unproved.filter(|_| self.asking.json) else {
            return printer.error(origin, line, &cause);
        };
        let mut text = Vec::new();
        write_json!(&mut text, "line": line, "error": cause, "board": Text(board), ..unproved)?;
        printer.count_error(origin, line, &cause);
        printer.out.write_all(&text)
    }
}

/// `Ok` for an error that refuses only some boards, and `Err` for one that ends the batch.
fn refusal_or_fatal(error: Error) -> Result<Error, Error> {
    if error.is_about_the_request() { Ok(error) } else { Err(error) }
}
