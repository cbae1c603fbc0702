//! Prints random boards.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
};

use anyhow::Result;
use slidebase::{Error, Grid, Shuffles, Tablebase, Wanted};

use super::judge::Format;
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
    /// No board twice
    #[arg(long)]
    distinct: bool,
    /// Write a whole input file for this contest problem
    #[arg(long, value_enum, value_name = "FORMAT", conflicts_with_all = ["goal", "size", "json", "style", "blank", "metric", "table"])]
    judge: Option<Format>,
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
    let judged = args.judge.map(Format::goal).transpose()?;
    let puzzle = judged.map_or(args.puzzle, |goal| Puzzle { goal: Some(goal.into()), size: None });
    let tablebase =
        setup::tablebase(puzzle, &args.source, args.work, args.timeout)?.stop_when(pipe::is_unread);
    let goal = tablebase.goal()?;
    let explained = |error| explain::failure(error, &goal, &args.source);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (shuffles, goal_text) =
        (args.shuffles(&tablebase, seed).map_err(explained)?, tablebase.goal_text(goal.size())?);
    let is_slow = args.distance.is_some() && tablebase.batch_len(goal.size()) == 1;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.judge.is_some_and(Format::has_count) {
        writeln!(out, "{}", args.count)?;
    }
    let mut goals = tablebase.shuffles(Wanted::Solvable, !seed)?;
    for (number, board) in (0..args.count).zip(shuffles) {
        let (board, mut line) = (board.map_err(explained)?, Vec::new());
        match args.judge {
            Some(format) if format.has_pairs() => {
                // Each case has a goal of its own, unless the starts must differ or that goal has none.
                let own = goals.next().transpose()?.unwrap_or(goal);
                let own_seed = seed.wrapping_add(number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let start =
                    args.first(&tablebase.for_goal(own), own_seed).filter(|_| !args.distinct);
                let (start, own) = start.map_or((board, goal), |start| (start, own));
                line = (format.spell(&start) + &format.spell(&own)).into_bytes();
            }
            Some(format) => line = format.spell(&board).into_bytes(),
            None if args.json.json => {
                write_json!(&mut line, "board": Text(board), "goal": goal_text)?
            }
            None => line = args.printing.board(&board, number == 0)?.into_bytes(),
        }
        out.write_all(&line)?;
        if is_slow {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Answered)
}

impl Args {
    fn shuffles(&self, tablebase: &Tablebase, seed: u64) -> Result<Shuffles, Error> {
        let shuffles = match (self.distance.clone(), self.quick.quick) {
            (Some(distances), Some(effort)) => tablebase.quick(effort).shuffles(distances, seed),
            (Some(distances), None) => tablebase.shuffles(Wanted::Distance(distances), seed),
            (None, _) => tablebase.shuffles(
                if self.unsolvable { Wanted::Unsolvable } else { Wanted::Solvable },
                seed,
            ),
        }?;
        if self.distinct { shuffles.distinct(self.count) } else { Ok(shuffles) }
    }

    /// A board for another goal, if that has one at the distance.
    fn first(&self, tablebase: &Tablebase, seed: u64) -> Option<Grid> {
        self.shuffles(tablebase, seed).ok()?.next()?.ok()
    }
}
