//! Prints random boards.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
};

use anyhow::Result;
use slidebase::{Error, Goal, Grid, Scramble, Shuffles, Tablebase, Wanted};

use super::judge::Format;
use crate::{
    flags::{Json, Puzzle, Quick, Source, Timeout, Work},
    json::{Text, write_json},
    pipe, setup,
    status::Status,
    style::Printing,
};

/// Spreads the seeds of a file's cases far apart. It is 2^64 over the golden ratio.
const SEED_SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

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
    /// Give -n boards for each distance of the range, nearest first
    #[arg(long)]
    each: bool,
    /// Boards whose quick path has about this many moves, at any size
    #[arg(long, value_name = "N")]
    about: Option<u32>,
    /// Boards that already meet this goal, such as `1 2 3/? ? ?/? ? ?` or `rows`
    #[arg(long, value_name = "GOAL", conflicts_with = "judge")]
    keep: Option<Goal>,
    /// Boards that cannot reach the goal
    #[arg(long)]
    unsolvable: bool,
    /// Solvable and unsolvable boards, with equal chance
    #[arg(long)]
    mixed: bool,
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
    match (least.parse(), most.trim_start_matches('=').parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("expected a number, or a range such as 20..25"),
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let puzzle = match args.judge {
        Some(format) => Puzzle { goal: Some(format.goal()?.into()), size: None },
        None => args.puzzle,
    };
    let tablebase =
        setup::tablebase(puzzle, &args.source, args.work, args.timeout)?.stop_when(pipe::is_unread);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut shuffles = tablebase.scramble(&args.scramble(seed))?;
    let goal_text = tablebase.goal_text(shuffles.size())?;
    let mut own_goals = tablebase.shuffles(Wanted::Solvable, !seed).into_iter().flatten().flatten();
    let mut out = BufWriter::new(io::stdout().lock());
    if args.judge.is_some_and(Format::has_count) {
        writeln!(out, "{}", shuffles.remaining())?;
    }
    for number in 0.. {
        let Some((board, distance)) = args.next(&mut shuffles)? else { break };
        match args.judge {
            Some(format) if format.has_pairs() => {
                let case_seed = seed.wrapping_add(number).wrapping_mul(SEED_SPREAD);
                let own_pair = args.pair_with_own_goal(&tablebase, &mut own_goals, case_seed);
                let (start, goal) = own_pair.unwrap_or((board, tablebase.goal()?));
                write!(out, "{}{}", format.spell(&start), format.spell(&goal))?;
            }
            Some(format) => write!(out, "{}", format.spell(&board))?,
            None if args.json.json => {
                let mut line = Vec::new();
                write_json!(&mut line, "board": Text(board), "goal": goal_text, "distance"?: distance)?;
                out.write_all(&line)?;
            }
            None => write!(out, "{}", args.printing.board(&board, number == 0)?)?,
        }
        if shuffles.is_slow() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Answered)
}

impl Args {
    fn scramble(&self, seed: u64) -> Scramble {
        Scramble {
            count: self.count,
            seed,
            unsolvable: self.unsolvable,
            mixed: self.mixed,
            keep: self.keep,
            distance: self.distance.clone(),
            about: self.about,
            quick: self.quick.quick,
            each: self.each,
            distinct: self.distinct,
        }
    }

    /// The next board. Only JSON shows its distance, which may take a look-up.
    fn next(&self, shuffles: &mut Shuffles) -> Result<Option<(Grid, Option<u32>)>, Error> {
        if self.json.json {
            return shuffles.next_with_distance();
        }
        Ok(shuffles.next().transpose()?.map(|board| (board, None)))
    }

    /// A start and a goal of its own. There is none if the starts must all differ or come in strata,
    /// or if that goal has no board at the distance.
    fn pair_with_own_goal(
        &self,
        tablebase: &Tablebase,
        goals: &mut impl Iterator<Item = Grid>,
        seed: u64,
    ) -> Option<(Grid, Grid)> {
        if self.distinct || self.each {
            return None;
        }
        let goal = goals.next()?;
        let start = tablebase.for_goal(goal).scramble(&self.scramble(seed)).ok()?.next()?.ok()?;
        Some((start, goal))
    }
}
