//! Finds fewer moves that do the same.

use anyhow::Result;
use slidebase::{Effort, Goal, Grid, Metric, Request, Tablebase};

use crate::{
    explain,
    flags::{Json, Moves, Puzzle, Work},
    json::{Text, write_json},
    pipe, report, setup,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board, or standard, snail or blank-first with --size
    board: String,
    /// The moves; they need not solve anything
    #[arg(value_name = "MOVES", required = true)]
    played: Vec<String>,
    /// How hard to try, from 1 to 9 [default: 4]
    #[arg(long, value_name = "EFFORT", num_args = 0..=1, require_equals = true)]
    quick: Option<Effort>,
    /// What counts as a move: stm (one tile) or mtm (part of a row or column) [default: stm]
    #[arg(long)]
    metric: Option<Metric>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    work: Work,
}

pub fn run(args: &Args) -> Result<Status> {
    let (tablebase, board) = open(args)?;
    let quick = tablebase.stop_when(pipe::is_unread).quick(args.quick.unwrap_or_default());
    let notation = args.moves.notation()?;
    let played = args.played.join(" ");
    let shortened = quick.shorten(board, &played, notation);
    let shortened = shortened
        .map_err(|error| explain::with_slip(error, &tablebase, board, &played, notation))?;
    let moves = shortened.path.spell(board, notation);
    if !args.json.json {
        return report::print(format!("{moves}\n"));
    }
    let mut out = Vec::new();
    write_json!(
        &mut out, "board": Text(board), "moves": Text(&moves),
        "length": shortened.path.len(), "was": shortened.original_length,
    )?;
    report::print(out)
}

/// The settings and the board. A goal only helps to read the board.
fn open(args: &Args) -> Result<(Tablebase, Grid)> {
    let request =
        Request::new(setup::options(args.work)).size(args.puzzle.size).metric(args.metric);
    if let Some(goal) = args.puzzle.goal {
        let tablebase = request.goal(goal).open()?;
        let board = tablebase.read(&args.board)?;
        return Ok((tablebase, board));
    }
    // As its own goal, a board may have a name, or identical tiles.
    let tablebase = request.goal(args.board.parse::<Goal>()?).open()?;
    let board = super::apply::only_board(&tablebase)?;
    Ok((tablebase, board))
}
