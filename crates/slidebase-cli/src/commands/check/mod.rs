//! Judges one answer, or a file of them.

mod marking;
mod pattern;
mod summary;
mod tally;

use anyhow::Result;
use slidebase::{Summary, Tablebase};
use slidebase_input::Answer;

use self::{
    marking::{Marked, mark},
    pattern::Pattern,
    tally::Tally,
};
use crate::{
    flags::{Json, Moves, Puzzle, Quick, Solves, Source, Timeout, Work},
    printer::{Layout, Printer},
    report, setup,
    solves::{Solve, SolveFile},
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
    /// Print a table by size, in place of the verdicts; above 16 cells it has quick bounds
    #[arg(long, requires = "input", conflicts_with = "board")]
    summary: bool,
    #[command(flatten)]
    solves: Solves,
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
        self.solves.input.is_some()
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
    let marked = mark(args, &Solve::from_arguments(&tablebase, board, answer))?;
    // The exit code is the verdict, even if nobody reads the line.
    let printed = report::print(marked.text);
    if marked.grade.passes { printed } else { Ok(Status::Rejected) }
}

fn each_row(args: &Args, tablebase: &Tablebase) -> Result<Status> {
    let file = SolveFile {
        flags: &args.solves,
        tablebase,
        puzzle: args.puzzle,
        notation: args.moves.notation()?,
        work: args.work,
        may_lack_answer: args.answer_pattern.is_some(),
    };
    let layout = if args.summary { Layout::NoLine } else { Layout::OneLine };
    let printer = Printer::with_layout(args.json.json, layout);
    let mut tally = Tally::default();
    let mut summary = Summary::default();
    let take = |Marked { size, grade, text }| {
        tally.add(grade);
        summary.add(size, &grade);
        if args.summary { Vec::new() } else { text }
    };
    let (status, errors) = file.each(printer, |solve| Ok(mark(args, solve)?), take)?;
    if args.summary {
        report::print(summary::text(&summary, args.json.json)?)?;
    }
    report::note(tally.summary(errors));
    Ok(if status == Status::Answered && tally.has_rejection { Status::Rejected } else { status })
}
