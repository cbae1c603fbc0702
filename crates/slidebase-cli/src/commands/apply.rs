//! Plays moves on a board.

use anyhow::Result;
use slidebase::{Goal, Metric, Request, Size};

use crate::{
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
    #[arg(allow_hyphen_values = true)]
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
    let start = args.board.parse::<Goal>()?.resolve_grid(args.size)?;
    let tablebase = Request::default().metric(args.metric).open()?;
    let film = tablebase.play(start, &args.played.join(" "), args.moves.notation)?;
    let boards = film.boards();
    let mut text = Vec::new();
    for (at, board) in boards[if args.each { 0 } else { boards.len() - 1 }..].iter().enumerate() {
        match args.json.json {
            true => write_json!(&mut text, "board": Text(board))?,
            false => text.extend(args.printing.board(board, at == 0)?.bytes()),
        }
    }
    report::print(text)
}
