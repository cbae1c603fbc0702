//! Shows where recorded solves wasted moves: by its `mistakes`, its `stretches` or its `phases`.

mod mistakes;
mod phases;
mod stretches;

use anyhow::Result;
use slidebase::Effort;
use slidebase_input::Answer;

use crate::{
    explain,
    flags::{Json, Moves, Puzzle, Solves, Source, Timeout, Work},
    pipe,
    printer::{Layout, Printer, write_id},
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
    /// The moves that were played
    #[arg(value_name = "MOVES", required_unless_present = "input")]
    played: Vec<String>,
    /// List stretches that have a shorter way, at any size; the effort is 1 to 9 [default: 4]
    #[arg(long, value_name = "EFFORT", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    quick: Option<Effort>,
    /// Cut the moves where each row or column is done, and show a short way through each; implies --quick
    #[arg(long)]
    phases: bool,
    #[command(flatten)]
    solves: Solves,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?
        .stop_when(pipe::is_unread);
    let notation = args.moves.notation()?;
    let Some(board) = &args.board else {
        let file = SolveFile {
            flags: &args.solves,
            tablebase: &tablebase,
            puzzle: args.puzzle,
            notation,
            work: args.work,
            may_lack_answer: false,
        };
        let printer = Printer::with_layout(args.json.json, Layout::SeveralLines);
        return file.print_each(printer, |solve| review_row(args, solve));
    };
    let board = tablebase.read(board)?;
    let played = args.played.join(" ");
    if let Some(slip) = tablebase.slip(board, &played, notation) {
        report::note(explain::slip(slip));
    }
    report::print(review(args, &Solve::from_arguments(&tablebase, board, &Answer::Text(played)))?)
}

fn review(args: &Args, solve: &Solve<'_>) -> Result<Vec<u8>> {
    let notation = args.moves.notation()?;
    if !args.phases && args.quick.is_none() {
        return mistakes::list(solve, notation, args.json.json);
    }
    let quick = &solve.tablebase.quick(args.quick.unwrap_or_default());
    match (args.json.json, args.phases) {
        (true, with_phases) => stretches::json(solve, quick, notation, with_phases),
        (false, true) => phases::list(solve, quick, notation),
        (false, false) => stretches::list(solve, quick, notation),
    }
}

/// The review of a solve in a file, each of whose lines says which it is about.
fn review_row(args: &Args, solve: &Solve<'_>) -> Result<Vec<u8>> {
    let notation = args.moves.notation()?;
    let &Solve { tablebase, board, line, id, .. } = solve;
    let played = solve.moves()?;
    let mut text = review(args, solve).map_err(|error| match error.downcast() {
        Ok(error) => explain::with_slip(error, tablebase, board, played, notation),
        Err(worded) => worded,
    })?;
    if args.json.json {
        return Ok(text);
    }
    if let Some(slip) = tablebase.slip(board, played, notation) {
        text.extend(format!("{}\n", explain::slip(slip)).bytes());
    }
    let mut out = Vec::new();
    for own_line in text.split_inclusive(|&byte| byte == b'\n') {
        write_id(&mut out, id.unwrap_or(&line.into()))?;
        out.extend(own_line);
    }
    Ok(out)
}
