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
mod textbook;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use slidebase::{Board, Goal, Scrambles};
use tempfile::TempDir;

use self::peer::Peer;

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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The generator
    Build,
    /// Queries through the library, on one thread
    Library,
    /// Queries through the command
    Command,
    /// Boards of 13 to 16 cells
    Search,
    /// The generator under each cap on the instructions
    Kernels,
    /// Goals with alike tiles, and multi-tile moves on 4x4
    Alike,
    /// The hardest small boards, and the 24-puzzle
    Proofs,
    /// Quick paths
    Quick,
    /// Arrays through the Python package; needs Python
    Python,
}

/// What the parts share.
struct Bench<'a> {
    args: &'a Args,
    peer: Peer,
    /// The table directory, and a place for files.
    scratch: TempDir,
}

pub fn run(args: &Args) -> Result<()> {
    let runs = |part| args.parts.contains(&part) || (args.parts.is_empty() && part != Part::Python);
    crate::tools::build_command()?;
    let bench = Bench {
        args,
        peer: Peer::new(args.peer.clone()),
        scratch: tempfile::tempdir_in(crate::tools::target())?,
    };
    println!("| Work | Time | Times as fast as |\n|---|--:|---|");
    let parts = [
        (Part::Build, command::builds as fn(&Bench<'_>) -> Result<()>),
        (Part::Library, library::queries),
        (Part::Command, command::queries),
        (Part::Search, search::searches),
        (Part::Python, python::queries),
        (Part::Kernels, command::kernels),
        (Part::Alike, alike::tables),
        (Part::Proofs, proofs::searches),
        (Part::Quick, quick::paths),
    ];
    parts.into_iter().filter(|&(part, _)| runs(part)).try_for_each(|(_, part)| part(&bench))
}

impl Bench<'_> {
    /// Solvable boards, uniformly at random.
    fn boards(&self, goal: Board, count: usize) -> Result<Vec<Board>> {
        Ok(Scrambles::solvable(goal, self.args.seed).take(count).collect::<Result<_, _>>()?)
    }
}

fn standard(size: &str) -> Result<Board> {
    Ok(Goal::STANDARD.board(size.parse()?)?)
}

/// The median, in seconds, of the times that `work` reports.
fn median_of(runs: usize, work: impl FnMut() -> Result<Duration>) -> Result<f64> {
    let mut times = std::iter::repeat_with(work).take(runs).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2].as_secs_f64())
}

/// The median time of `work`, in seconds.
fn time(runs: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    median_of(runs, || {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    })
}

/// Prints a time, and its ratio to each rival that was timed.
fn row(work: &str, seconds: f64, rivals: &[(&str, Option<f64>)]) {
    let ratio = |&(name, theirs): &(&str, Option<f64>)| {
        theirs.map(|theirs| format!("{name} ({}): {}", duration(theirs), figure(theirs / seconds)))
    };
    println!(
        "| {work} | {} | {} |",
        duration(seconds),
        rivals.iter().filter_map(ratio).collect::<Vec<_>>().join("; ")
    );
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
        .into_iter()
        .find(|&(scale, _)| seconds >= scale)
        .unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 1.0))
}
