//! Answers contest problems in their own formats.

mod cases;

use std::io::{self, Read, Write};

use anyhow::{Context, Result};
use slidebase::Path;
use slidebase_core::limits::MAX_COMPLETE_CELLS;
use slidebase_input::Utf8;

use self::cases::{Case, Cases};
use crate::{
    Status,
    flags::{Directory, Kind, Puzzle, Source, Timeout, Work},
    resume::{Pause, resuming},
    tables::{Tables, timed},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The problem
    #[arg(value_enum)]
    format: Format,
    /// Read this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<std::path::PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    /// Use the smallest tables, for slower answers
    #[arg(long, help_heading = "Tables")]
    compact: bool,
    /// Fail if a table is missing, and do not build it
    #[arg(long, help_heading = "Tables")]
    no_build: bool,
    #[command(flatten)]
    directory: Directory,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// n, then n boards of ABCDE*: 1 if ABCDE* reaches it, else 0
    Reach2x3,
    /// n, then n pairs of nine digits: the fewest moves, or Impossible
    Pairs,
    /// Nine digits a board, to 123804765: the fewest moves, or -1 (Luogu P1379)
    P1379,
    /// Nine tokens a board, x the blank: the path, or unsolvable (HDU 1043, POJ 1077)
    Hdu1043,
    /// n, then n starts and targets, X the blank: the length and the path (HDU 3567)
    Hdu3567,
    /// n, then n 4x4 grids: the path in upper case (UVa 10181)
    Uva10181,
}

impl Format {
    fn answer(self, number: u64, path: Option<Path>, out: &mut Vec<u8>) -> io::Result<()> {
        match (self, path) {
            (Self::Reach2x3, _) => writeln!(out, "{}", u8::from(path.is_some())),
            (Self::Pairs | Self::P1379, Some(path)) => writeln!(out, "{}", path.len()),
            (Self::Pairs, None) => writeln!(out, "Impossible"),
            (Self::P1379, None) => writeln!(out, "-1"),
            (Self::Hdu1043, Some(path)) => writeln!(out, "{path}"),
            (Self::Hdu1043, None) => writeln!(out, "unsolvable"),
            (Self::Hdu3567, Some(path)) => writeln!(out, "Case {number}: {}\n{path}", path.len()),
            (Self::Hdu3567, None) => writeln!(out, "Case {number}: -1\n"),
            (Self::Uva10181, Some(path)) => writeln!(out, "{}", path.to_string().to_uppercase()),
            (Self::Uva10181, None) => writeln!(out, "This puzzle is not solvable."),
        }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let kind = Kind { metric: None, compact: args.compact };
    let source =
        Source { kind, table: None, directory: args.directory.clone(), no_build: args.no_build };
    let mut tables = Tables::new(Puzzle::default(), &source, args.work)?;
    let input: Box<dyn Read> = match args.input.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(
            std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
        ),
        None => Box::new(io::stdin().lock()),
    };
    let (mut input, mut buffer, mut cases) =
        (Utf8::new(input), vec![0; 1 << 18], Cases::new(args.format)?);
    loop {
        let (count, mut batch) = (input.read(&mut buffer)?, Vec::new());
        let read = if count == 0 {
            cases.finish(&mut batch)
        } else {
            cases.feed(&buffer[..count], &mut batch)
        };
        // The cases before a bad one still get their answers.
        answer(args, &mut tables, &batch)?;
        read?;
        if count == 0 {
            return Ok(Status::Answered);
        }
    }
}

fn answer(args: &Args, tables: &mut Tables, batch: &[Case]) -> Result<()> {
    let is_searched =
        batch.first().is_some_and(|case| case.goal.size().cells() > MAX_COMPLETE_CELLS);
    let tasks: Vec<_> = batch.chunks(if is_searched { 1 } else { 1024 }).collect();
    let work = |tables: &Tables, cases: &&[Case]| {
        let mut text = Vec::new();
        for &Case { number, start, goal } in *cases {
            let path = match tables.opened(goal) {
                Some(solver) if is_searched => timed(solver, args.timeout.timeout).solve(start),
                Some(solver) => solver.solve(start),
                None if start.can_reach(goal) => return Err(Pause::NeedsTable(goal)),
                None => Ok(None),
            };
            let path = path.map_err(|error| Pause::Table(goal, error))?;
            args.format.answer(number, path, &mut text)?;
        }
        Ok(text)
    };
    let mut out = io::stdout().lock();
    resuming(tables, &tasks, work, |_, text| Ok(out.write_all(&text?)?))?;
    Ok(out.flush()?)
}
