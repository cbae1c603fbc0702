//! Judges one answer, or a file of them.

mod marking;
mod pattern;
mod tally;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use slidebase::{Tablebase, Workers};
use slidebase_input::{Answer, Column, Item};

use self::{
    marking::{Submission, mark},
    pattern::Pattern,
    tally::Tally,
};
use crate::{
    explain,
    flags::{Boards, Json, Moves, Puzzle, Quick, Source, Timeout, Work},
    input::{self, AnswerColumns, Input},
    printer::Printer,
    report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    board: Option<String>,
    /// The moves, or the word unsolvable
    #[arg(value_name = "MOVES", required_unless_present = "input")]
    answer: Vec<String>,
    /// Exit with 1 for an answer that is right but not proved shortest
    #[arg(long)]
    require_optimal: bool,
    /// The answer is the first group of this pattern's last match, such as '<a>([^<]*)</a>'
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    answer_pattern: Option<Pattern>,
    /// This text, too, claims that the board is unsolvable; it may be given more than once
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    unsolvable_answer: Vec<String>,
    /// Judge every row of this file; - is standard input
    #[arg(long, value_name = "FILE", requires = "answer_column", help_heading = "Input")]
    input: Option<PathBuf>,
    /// The board's column or JSON key: a name, a number from 1, or a range such as 2-10 [default: board]
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    column: Option<Column>,
    /// The answer's column
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    answer_column: Option<Column>,
    /// Start each verdict with this column's cell and a tab
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    id_column: Option<Column>,
    /// Take each row's goal from this column
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    goal_column: Option<Column>,
    /// The first row names the columns
    #[arg(long, requires = "input", conflicts_with = "no_header", help_heading = "Input")]
    header: bool,
    /// The first row is a board
    #[arg(long, requires = "input", help_heading = "Input")]
    no_header: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    quick: Quick,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

impl Args {
    pub fn reads_a_file(&self) -> bool {
        self.input.is_some()
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?;
    // A slip in the flags is one error, and not one for each row.
    args.moves.notation()?;
    let Some(board) = &args.board else {
        return each_row(args, &tablebase);
    };
    let board = tablebase.read(board)?;
    let answer = &Answer::Text(args.answer.join(" "));
    let submission = Submission { board, answer, line: None, id: None };
    let marked = mark(args, &tablebase, &submission)?;
    // The exit code is the verdict, even if nobody reads the line.
    let printed = report::print(marked.text);
    if marked.grade.passes { printed } else { Ok(Status::Rejected) }
}

fn each_row(args: &Args, tablebase: &Tablebase) -> Result<Status> {
    let boards = &Boards {
        input: args.input.iter().cloned().collect(),
        column: args.column.clone(),
        goal_column: args.goal_column.clone(),
        header: args.header,
        no_header: args.no_header,
        ..Boards::default()
    };
    let ids = args.id_column.as_ref();
    let may_be_missing = args.answer_pattern.is_some();
    let answers =
        args.answer_column.as_ref().map(|answers| AnswerColumns { answers, ids, may_be_missing });
    let workers = &Workers::new(args.work.threads);
    let input = Input { boards, tablebase, answers, goals: Some(args.puzzle), workers };
    let mut printer = Printer::new(args.json.json);
    printer.has_ids = ids.is_some();
    let mut tally = Tally::default();

    let mark_item = |item: &Item| {
        let Item::Case(case) = item else { return None };
        let submission = Submission {
            board: case.board,
            answer: case.answer.as_ref()?,
            line: Some(case.line),
            id: case.id.as_ref(),
        };
        Some(mark(args, &input::tablebase_for(case.goal, tablebase), &submission))
    };
    let all_read = input.each_batch(|origin, items| {
        workers.in_order(&items, mark_item, |item, marked| {
            match (item, marked) {
                (_, Some(Ok(marked))) => {
                    tally.add(marked.grade);
                    report::beside_bar(|| printer.out.write_all(&marked.text))?;
                }
                (Item::Case(case), Some(Err(error))) => {
                    let cause = explain::refusal(&error).ok_or(error)?;
                    printer.error_with_id(origin, case.line, case.id.as_ref(), &cause)?;
                }
                _ => printer.report(origin, item)?,
            }
            anyhow::Ok(())
        })?;
        Ok(printer.out.flush()?)
    })?;

    let summary = tally.summary(printer.bad_boards());
    let status = printer.finish(all_read);
    ensure!(status != Status::Answered || !tally.is_empty(), "found no row to grade");
    report::note(summary);
    Ok(if status == Status::Answered && tally.has_rejection { Status::Rejected } else { status })
}
