//! Prints random boards.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::Result;
use slidebase::{Board, Error, Scrambles};
use slidebase_core::limits::{MAX_COMPLETE_CELLS, MAX_SEARCHED_SCRAMBLE};

use crate::{
    Status,
    flags::{Json, Printing, Puzzle, Source, Timeout, Work},
    tables::Tables,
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
    let mut tables = Tables::new(args.puzzle, &args.source, args.work)?;
    let goal = tables.goal()?;
    let is_searched = goal.size().cells() > MAX_COMPLETE_CELLS && args.distance.is_some();
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (mut out, mut printed) = (BufWriter::new(io::stdout().lock()), 0);
    let started = Arc::new(Mutex::new(Instant::now()));

    // After a table is mended the stream starts over, and skips what has been printed.
    let mut print = |boards: Scrambles| -> Result<(), Error> {
        started.lock().into_iter().for_each(|mut started| *started = Instant::now());
        for (number, board) in (0..args.count).zip(boards) {
            let board: Board = board?;
            if number == printed {
                match args.json.json {
                    true => writeln!(out, r#"{{"board":"{board}","goal":"{goal}"}}"#)?,
                    false => out.write_all(args.printing.board(board, number == 0).as_bytes())?,
                }
                printed += 1;
            }
            if is_searched {
                out.flush()?;
                started.lock().into_iter().for_each(|mut started| *started = Instant::now());
            }
        }
        Ok(out.flush()?)
    };
    match &args.distance {
        None if args.unsolvable => print(Scrambles::unsolvable(goal, seed))?,
        None => print(Scrambles::solvable(goal, seed))?,
        Some(distances) if is_searched && *distances.start() > MAX_SEARCHED_SCRAMBLE => {
            anyhow::bail!(
                "above {MAX_COMPLETE_CELLS} cells, --distance is limited to {MAX_SEARCHED_SCRAMBLE}"
            );
        }
        Some(distances) => tables.with(goal, |solver| {
            let (started, timeout) =
                (started.clone(), args.timeout.timeout.filter(|_| is_searched));
            let is_late = move || {
                timeout.is_some_and(|timeout| {
                    started.lock().is_ok_and(|started| started.elapsed() > timeout)
                })
            };
            print(Scrambles::at_distance(&solver.stop_when(is_late), distances.clone(), seed)?)
        })?,
    }
    Ok(Status::Answered)
}
