//! Prints random boards.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
};

use anyhow::Result;
use slidebase::Wanted;

use crate::{
    explain,
    flags::{Json, Puzzle, Quick, Source, Timeout, Work},
    json::{Text, write_json},
    pipe, setup,
    status::Status,
    style::Printing,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    puzzle: Puzzle,
    /// How many boards
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards, on every platform
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The fewest moves: a number, or a range A..B with both ends included
    #[arg(long, value_name = "D", value_parser = distances)]
    distance: Option<RangeInclusive<u32>>,
    /// Boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    #[command(flatten)]
    printing: Printing,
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

fn distances(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = least.parse().ok().zip(most.trim_start_matches('=').parse().ok());
    range.map(|(least, most)| least..=most).ok_or("expected a number, or a range such as 20..25")
}

pub fn run(args: &Args) -> Result<Status> {
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, args.timeout)?
        .stop_when(pipe::is_unread);
    let goal = tablebase.goal()?;
    let explained = |error| explain::failure(error, &goal, &args.source);
    let wanted = match args.distance.clone() {
        Some(distances) => Wanted::Distance(distances),
        None if args.unsolvable => Wanted::Unsolvable,
        None => Wanted::Solvable,
    };
    let is_slow = args.distance.is_some() && tablebase.batch_len(goal.size()) == 1;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let shuffles = match (args.quick.quick, wanted) {
        (Some(effort), Wanted::Distance(distances)) => {
            tablebase.quick(effort).shuffles(distances, seed)
        }
        (_, wanted) => tablebase.shuffles(wanted, seed),
    };
    let (mut out, goal_text) = (BufWriter::new(io::stdout().lock()), goal.to_string());
    for (number, board) in (0..args.count).zip(shuffles.map_err(explained)?) {
        let (board, mut line) = (board.map_err(explained)?, Vec::new());
        match args.json.json {
            true => write_json!(&mut line, "board": Text(board), "goal": goal_text)?,
            false => line = args.printing.board(&board, number == 0)?.into_bytes(),
        }
        out.write_all(&line)?;
        if is_slow {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Answered)
}
