//! Finds fewer moves that do the same.

use std::io::Write;

use anyhow::Result;
use slidebase::{Effort, Goal, Grid, Metric, Request, Tablebase};
use slidebase_input::Answer;

use crate::{
    explain,
    flags::{Json, Moves, Puzzle, Solves, Work},
    json::{Text, write_json},
    pipe,
    printer::{Printer, write_id},
    report, setup,
    solves::{Solve, SolveFile},
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board, or standard, snail or blank-first with --size
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    board: Option<String>,
    /// The moves; they need not solve anything
    #[arg(value_name = "MOVES", required_unless_present = "input")]
    played: Vec<String>,
    /// How hard to try, from 1 to 9 [default: 4]
    #[arg(long, value_name = "EFFORT", num_args = 0..=1, require_equals = true)]
    quick: Option<Effort>,
    /// What counts as a move: stm (one tile) or mtm (part of a row or column) [default: stm]
    #[arg(long)]
    metric: Option<Metric>,
    #[command(flatten)]
    solves: Solves,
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
    let options = setup::options(args.work).stop_when(pipe::is_unread);
    let request = Request::new(options).size(args.puzzle.size).metric(args.metric);
    if let Some(board) = &args.board {
        let (tablebase, board) = open(request, args.puzzle.goal, board)?;
        let answer = &Answer::Text(args.played.join(" "));
        return report::print(shorten(args, &Solve::from_arguments(&tablebase, board, answer))?);
    }
    let file = SolveFile {
        flags: &args.solves,
        tablebase: &request.goal(args.puzzle.goal).open()?,
        puzzle: args.puzzle,
        notation: args.moves.notation()?,
        work: args.work,
        may_lack_answer: false,
    };
    file.print_each(Printer::new(args.json.json), |solve| shorten(args, solve))
}

fn shorten(args: &Args, solve: &Solve<'_>) -> Result<Vec<u8>> {
    let &Solve { tablebase, board, line, id, .. } = solve;
    let notation = args.moves.notation()?;
    let played = solve.moves()?;
    let shortened = tablebase
        .quick(args.quick.unwrap_or_default())
        .shorten(board, played, notation)
        .map_err(|error| explain::with_slip(error, tablebase, board, played, notation))?;
    let moves = shortened.path.spell(board, notation);
    let mut out = Vec::new();
    if args.json.json {
        write_json!(
            &mut out, "line"?: line, "id"?: id, "board": Text(board), "moves": Text(&moves),
            "length": shortened.path.len(), "was": shortened.original_length,
        )?;
    } else {
        id.into_iter().try_for_each(|id| write_id(&mut out, id))?;
        writeln!(out, "{moves}")?;
    }
    Ok(out)
}

/// The settings and the board. A goal only helps to read the board.
fn open(request: Request, goal: Option<Goal>, board: &str) -> Result<(Tablebase, Grid)> {
    if let Some(goal) = goal {
        let tablebase = request.goal(goal).open()?;
        let board = tablebase.read(board)?;
        return Ok((tablebase, board));
    }
    // As its own goal, a board may have a name, or identical tiles.
    let tablebase = request.goal(board.parse::<Goal>()?).open()?;
    let board = super::apply::only_board(&tablebase)?;
    Ok((tablebase, board))
}
