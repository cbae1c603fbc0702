//! Plays moves on a board.

use anyhow::{Result, ensure};
use slidebase::{Goal, Grid, Metric, Request, Size, Tablebase};

use crate::{
    explain,
    flags::{Json, Moves},
    json::{Text, write_json},
    report,
    status::Status,
    style::Printing,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The board, or standard, snail or blank-first with --size
    board: String,
    /// The moves
    #[arg(value_name = "MOVES", required = true)]
    played: Vec<String>,
    /// Print every board from the start
    #[arg(long)]
    each: bool,
    /// Rows x columns, such as 3x4; not needed when the board shows it
    #[arg(long)]
    size: Option<Size>,
    /// What counts as a move: stm (one tile) or mtm (part of a row or column) [default: stm]
    #[arg(long)]
    metric: Option<Metric>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: &Args) -> Result<Status> {
    // As its own goal, a board may have a name, or identical tiles.
    let board: Goal = args.board.parse()?;
    let tablebase = Request::default().goal(board).size(args.size).metric(args.metric).open()?;
    let start = only_board(&tablebase)?;
    let notation = args.moves.notation()?;
    let played = args.played.join(" ");
    let film = tablebase.play(start, &played, notation);
    let film =
        film.map_err(|error| explain::with_slip(error, &tablebase, start, &played, notation))?;
    let boards = film.boards();
    let shown = if args.each { boards } else { &boards[boards.len() - 1..] };
    let mut text = Vec::new();
    for (at, board) in shown.iter().enumerate() {
        if args.json.json {
            write_json!(&mut text, "board": Text(board))?;
        } else {
            text.extend(args.printing.board(board, at == 0)?.bytes());
        }
    }
    report::print(text)
}

/// The board that was read as this goal.
pub(super) fn only_board(tablebase: &Tablebase) -> Result<Grid> {
    let board = tablebase.goal()?;
    ensure!(
        tablebase.goal_text(board.size())? == board.to_string(),
        "this stands for many boards; give one"
    );
    Ok(board)
}
