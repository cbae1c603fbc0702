//! Times slidebase beside the textbook methods and a peer, and prints ratios from one run.

mod alike;
mod command;
mod library;
mod peer;
mod plot;
mod proofs;
mod python;
mod quick;
mod search;
mod shorten;
mod textbook;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::ValueEnum;
use slidebase::{Board, Goal, Options, Request, Solver, Tablebase, Wanted};
use tempfile::TempDir;

use self::peer::Peer;
use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all but python]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Also time this program; docs/performance.md says what it must read and print
    #[arg(long, value_name = "PROGRAM")]
    peer: Option<PathBuf>,
    /// 4x4 boards for the search, one a line [default: 100 seeded ones]
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// The goal of those boards
    #[arg(long, default_value = "standard", requires = "boards")]
    goal: Goal,
    /// Boards for quick paths, of one size a file: a board, a tab and a reference length on each line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    quick_boards: Vec<PathBuf>,
    /// Draw their lengths against their times into this SVG
    #[arg(long, value_name = "FILE", requires = "quick_boards")]
    plot: Option<PathBuf>,
    /// 5x5 boards to prove, in the same form, with their distances
    #[arg(long, value_name = "FILE")]
    hard_boards: Option<PathBuf>,
    /// The seed of the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// The generator
    Build,
    /// Queries through the library, on one thread
    Library,
    /// Queries through the command
    Command,
    /// Boards of 13 to 16 cells
    Search,
    /// Arrays through the Python package; needs Python
    Python,
    /// The generator under each cap on the instructions
    Kernels,
    /// Goals with alike tiles, and multi-tile moves on 4x4
    Alike,
    /// The hardest small boards, and the 24-puzzle
    Proofs,
    /// Proofs in shares, beside plain runs
    Shares,
    /// Quick paths
    Quick,
    /// Shortening, beside windows that are solved exactly
    Shorten,
}

/// What the parts share.
struct Bench<'a> {
    args: &'a Args,
    /// The release build of the `slidebase` command.
    program: PathBuf,
    peer: Peer,
    /// The table directory, and a place for files.
    scratch: TempDir,
}

pub fn run(args: &Args) -> Result<()> {
    let bench = Bench {
        args,
        program: tools::build_release_command()?,
        peer: Peer::new(args.peer.clone()),
        scratch: tempfile::tempdir_in(tools::target())?,
    };
    println!("| Work | Time | Times as fast as |\n|---|--:|---|");
    for &part in Part::value_variants() {
        let is_default = args.parts.is_empty() && part != Part::Python;
        if !is_default && !args.parts.contains(&part) {
            continue;
        }
        match part {
            Part::Build => command::builds(&bench),
            Part::Library => library::queries(&bench),
            Part::Command => command::queries(&bench),
            Part::Search => search::searches(&bench),
            Part::Python => python::queries(&bench),
            Part::Kernels => command::kernels(&bench),
            Part::Alike => alike::tables(&bench),
            Part::Proofs => proofs::searches(&bench),
            Part::Shares => proofs::shares(&bench),
            Part::Quick => quick::paths(&bench),
            Part::Shorten => shorten::paths(&bench),
        }?;
    }
    Ok(())
}

impl Bench<'_> {
    /// Solvable boards, uniformly at random.
    fn boards(&self, goal: Board, count: usize) -> Result<Vec<Board>> {
        let shuffles =
            Tablebase::new().for_goal(goal).shuffles(Wanted::Solvable, self.args.seed)?;
        shuffles.take(count).map(|board| Ok(board?.try_into()?)).collect()
    }

    /// Tables are kept in the scratch directory.
    fn options(&self) -> Options {
        Options::new().directory(self.scratch.path())
    }
}

fn open_solver(request: Request, goal: Board) -> Result<Solver> {
    Ok(request.goal(Goal::from(goal)).open()?.solver()?)
}

fn standard_goal(size: &str) -> Result<Board> {
    Ok(Goal::STANDARD.board(size.parse()?)?)
}

/// The median of some times, in seconds.
fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// The median, in seconds, of the times that `work` reports.
fn median_of(runs: usize, mut work: impl FnMut() -> Result<Duration>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        times.push(work()?);
    }
    Ok(median(times))
}

/// The median time of `work`, in seconds.
fn time(runs: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    median_of(runs, || {
        let start = Instant::now();
        work()?;
        Ok(start.elapsed())
    })
}

/// Prints a time, and its ratio to each rival that was timed. A rival is a name and its seconds.
fn print_row(work: &str, seconds: f64, rivals: &[(&str, Option<f64>)]) {
    let mut ratios = Vec::new();
    for &(name, theirs) in rivals {
        if let Some(theirs) = theirs {
            ratios.push(format!("{name} ({}): {}", duration(theirs), rounded(theirs / seconds)));
        }
    }
    println!("| {work} | {} | {} |", duration(seconds), ratios.join("; "));
}

/// A time in the largest unit that it fills.
fn duration(seconds: f64) -> String {
    for (unit, length) in [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)] {
        if seconds >= length {
            return format!("{} {unit}", rounded(seconds / length));
        }
    }
    format!("{} ns", rounded(seconds / 1e-9))
}

/// A number with two or three significant digits.
fn rounded(value: f64) -> String {
    match value {
        ..1.0 => format!("{value:.2}"),
        1.0..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}
