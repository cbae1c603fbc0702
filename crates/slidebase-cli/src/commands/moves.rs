//! Rewrites moves, with no board.

use anyhow::Result;
use slidebase::{Metric, Moves, Notation};

use crate::{
    flags::{self, Json},
    json::write_json,
    report,
    status::Status,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The moves
    #[arg(value_name = "MOVES", required = true)]
    written: Vec<String>,
    /// Give the moves that undo them
    #[arg(long)]
    invert: bool,
    /// Swap up with left, and down with right
    #[arg(long)]
    transpose: bool,
    /// Cancel what undoes itself
    #[arg(long)]
    simplify: bool,
    /// Write them as blank, tile or words [default: as --moves]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Notation>,
    #[command(flatten)]
    moves: flags::Moves,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: &Args) -> Result<Status> {
    let moves = Moves::parse(&args.written.join(" "), args.moves.notation)?;
    let moves = if args.invert { moves.inverted() } else { moves };
    let moves = if args.transpose { moves.transposed() } else { moves };
    let moves = if args.simplify { moves.simplified() } else { moves };
    let (spelt, mut out) = (moves.spell(args.to.unwrap_or(args.moves.notation))?, Vec::new());
    if !args.json.json {
        return report::print(spelt + "\n");
    }
    write_json!(&mut out, "moves": spelt, "stm": moves.count(Metric::Stm), "mtm": moves.count(Metric::Mtm))?;
    report::print(out)
}
