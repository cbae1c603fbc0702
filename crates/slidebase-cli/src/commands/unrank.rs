//! Prints the boards that have given ranks.

use anyhow::{Result, bail};
use slidebase::{Board, Size};

use crate::{
    flags::Json,
    json::{Text, write_error, write_json},
    report,
    status::Status,
    style::Printing,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Ranks, from 0 to n! - 1
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    ranks: Vec<String>,
    /// Rows x columns, such as 3x4
    #[arg(long)]
    size: Size,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut text = Vec::new();
    let mut status = Status::Answered;
    for (number, rank) in (1..).zip(&args.ranks) {
        match board_of(rank, args.size) {
            Ok(board) if args.json.json => {
                write_json!(&mut text, "board": Text(board), "rank": board.rank())?
            }
            Ok(board) => text.extend(args.printing.board(&board.into(), number == 1)?.bytes()),
            Err(error) => {
                report::error(format_args!("argument {number}: {error}"));
                status = Status::Failed;
                write_error(&mut text, args.json.json, number, &error.to_string())?
            }
        }
    }
    report::print(text)?;
    Ok(status)
}

fn board_of(text: &str, size: Size) -> Result<Board> {
    let Ok(rank) = text.parse() else {
        bail!("{text:?} is not a rank, which is a whole number from 0 to n! - 1");
    };
    Ok(Board::unrank(size, rank)?)
}
