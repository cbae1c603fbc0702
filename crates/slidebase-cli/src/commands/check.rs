//! Judges one answer, or a file of them.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, anyhow};
use slidebase::{Error, Grid, Notation, Tablebase, Verdict, internal::Workers};
use slidebase_input::{Case, Column, Item};

use crate::{
    explain,
    flags::{Boards, Json, Moves, Puzzle, Quick, Source, Timeout, Work},
    input::Input,
    json::{Text, write_json},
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
    /// Judge every row of this file; - is standard input
    #[arg(long, value_name = "FILE", requires = "answer_column", help_heading = "Input")]
    input: Option<PathBuf>,
    /// The board's column or JSON key: a name, a number from 1, or a range such as 2-10 [default: board]
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    column: Option<Column>,
    /// The answer's column
    #[arg(long, value_name = "C", requires = "input", help_heading = "Input")]
    answer_column: Option<Column>,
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

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?;
    let Some(board) = &args.board else {
        // A closed pipe ends other commands with success, which here would pass answers unread.
        return each_row(args, &tablebase).map_err(|error| anyhow!("{error:#}"));
    };
    let board = tablebase.read(board)?;
    let goal = tablebase.goal_at(board.size())?;
    let judged = args.judge(&tablebase, &board, &args.answer.join(" "), None);
    let (line, passes) = judged.map_err(|error| explain::failure(error, &goal, &args.source))?;
    // The exit code is the verdict, even if nobody reads the line.
    let printed = report::print(line);
    if passes { printed } else { Ok(Status::Rejected) }
}

fn each_row(args: &Args, tablebase: &Tablebase) -> Result<Status> {
    let (column, goal_column, input) =
        (args.column.clone(), args.goal_column.clone(), args.input.iter().cloned().collect());
    let boards = &Boards {
        input,
        column,
        goal_column,
        header: args.header,
        no_header: args.no_header,
        ..Boards::default()
    };
    let (workers, mut printer, mut all_pass) =
        (&Workers::new(args.work.threads), Printer::new(args.json.json), true);
    let judge = |item: &Item| {
        let Item::Case(case) = item else { return None };
        let Case { line, board, goal, answer } = &**case;
        let tablebase = goal.map_or_else(|| tablebase.clone(), |goal| tablebase.for_goal(goal));
        Some((*line, *board, args.judge(&tablebase, board, answer.as_deref()?, Some(*line))))
    };
    let input = Input {
        boards,
        tablebase,
        answers: args.answer_column.as_ref(),
        goals: Some(args.puzzle),
        workers,
    };
    let all_read = input.each_batch(|origin, items| {
        workers.in_order(&items, judge, |item, judged| match judged {
            None => Ok(printer.report(origin, item)?),
            Some((_, _, Ok((text, passes)))) => {
                all_pass &= passes;
                Ok(report::beside_bar(|| printer.out.write_all(&text))?)
            }
            Some((line, board, Err(error))) => match explain::refusal(&error) {
                Some(cause) => Ok(printer.error(origin, line, &cause)?),
                None => {
                    Err(explain::failure(error, &tablebase.goal_at(board.size())?, &args.source))
                }
            },
        })?;
        Ok(printer.out.flush()?)
    })?;
    Ok(match printer.finish(all_read) {
        Status::Answered if !all_pass => Status::Rejected,
        status => status,
    })
}

impl Args {
    /// The line for one answer, and whether it passes. `row` is its line in a file.
    fn judge(
        &self,
        tablebase: &Tablebase,
        board: &Grid,
        answer: &str,
        row: Option<u64>,
    ) -> Result<(Vec<u8>, bool), Error> {
        let (notation, mut line) = (self.moves.notation, Vec::new());
        let verdict = match self.quick.quick {
            Some(effort) => tablebase.quick(effort).check(*board, answer, notation),
            None => tablebase.check(*board, answer, notation),
        }?;
        match other_reading(tablebase, board, answer, notation).filter(|_| !verdict.is_accepted()) {
            remark if self.json.json => {
                remark.filter(|_| row.is_none()).inspect(|remark| report::note(remark));
                let length = tablebase.count_moves(*board, answer, notation)?;
                let distance = match (verdict, length) {
                    (Verdict::Optimal, _) => Some(length),
                    (Verdict::Solves { extra, .. }, _) => Some(length.map(|length| length - extra)),
                    // On a large board, a wrong answer is not worth a search that may take hours.
                    _ if self.quick.quick.is_some() || !board.size().fits_board() => None,
                    _ => Some(tablebase.distance(*board)?.map(u64::from)),
                };
                let goal = tablebase.goal_text(board.size())?;
                let illegal =
                    if let Verdict::Illegal { number, .. } = verdict { Some(number) } else { None };
                write_json!(
                    &mut line, "line"?: row, "board": Text(board), "goal": goal,
                    "distance"?: distance, "verdict": verdict.name(), "length": length, "illegal_move": illegal,
                )?;
            }
            Some(remark) => writeln!(line, "{verdict} - {remark}")?,
            None => writeln!(line, "{verdict}")?,
        }
        Ok((
            line,
            if self.require_optimal { verdict == Verdict::Optimal } else { verdict.is_accepted() },
        ))
    }
}

/// Says so if the moves reach the goal when their directions are taken the other way.
fn other_reading(
    tablebase: &Tablebase,
    board: &Grid,
    answer: &str,
    notation: Notation,
) -> Option<String> {
    let (other, name) = match notation {
        Notation::Blank | Notation::Words => (Notation::Tile, "tile"),
        Notation::Tile => (Notation::Blank, "blank"),
        _ => return None,
    };
    let works = tablebase.arrives(*board, answer, other).unwrap_or(false);
    works.then(|| {
        format!("read as where the {name} goes (--moves {name}), these moves reach the goal")
    })
}
