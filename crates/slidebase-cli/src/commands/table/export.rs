//! `table export`.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use slidebase::{Grid, Metric, Tablebase, export, internal::AtomicFile};

use crate::{
    flags::{Puzzle, Source, Timeout, Work},
    interrupt, setup,
    status::Status,
};

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(long, value_enum)]
    format: Format,
    /// Write this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The prefix of the names in a C header [default: slidebase]
    #[arg(long)]
    name: Option<String>,
    /// Make a C header's table as small as may be, for a microcontroller, and not its source
    #[arg(long)]
    packed: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// rank,board,distance,move for every Cantor rank
    Csv,
    /// uint8 distances by Cantor rank, 255 where unsolvable
    Npy,
    /// One header with a compact table and its reader, up to 9 cells
    C,
}

pub fn run(args: &Args) -> Result<Status> {
    let has_c_flags = args.name.is_some() || args.packed;
    ensure!(
        !has_c_flags || args.format == Format::C,
        "--name and --packed are only for --format c"
    );
    let tablebase = setup::tablebase(args.puzzle, &args.source, args.work, Timeout::default())?;
    let goal = tablebase.goal()?;
    let open_solver = || tablebase.complete();
    match args.format {
        Format::Csv => {
            let solver = open_solver()?;
            write_output(args, |out| Ok(export::csv(&solver, out)?))
        }
        Format::Npy => {
            let solver = open_solver()?;
            write_output(args, |out| Ok(export::npy(&solver, out)?))
        }
        Format::C => write_output(args, |out| write_c_header(args, &tablebase, goal, out)),
    }
}

fn write_c_header(
    args: &Args,
    tablebase: &Tablebase,
    goal: Grid,
    out: &mut dyn Write,
) -> Result<()> {
    ensure!(tablebase.metric() == Metric::Stm, "a C header is for the stm metric");
    let goal = match args.puzzle.goal {
        // This refuses a goal with alike tiles, which is more than one board.
        Some(given) => given.grid(goal.size())?,
        None => goal,
    };
    let goal = goal.try_into()?;
    let name = args.name.as_deref().unwrap_or("slidebase");
    if args.packed {
        export::packed_c_header(goal, name, out)?;
    } else {
        export::c_header(goal, name, out)?;
    }
    Ok(())
}

/// Lets `write` write to the file that `--output` names, or else to standard output.
fn write_output(args: &Args, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Status> {
    match args.output.as_deref() {
        Some(file) if file != Path::new("-") => {
            interrupt::stop_cleanly_on_signal();
            let mut out = AtomicFile::create(file)?;
            write(&mut out).with_context(|| format!("cannot write {}", file.display()))?;
            out.commit()?;
        }
        _ => write(&mut BufWriter::new(io::stdout().lock()))?,
    }
    Ok(Status::Answered)
}
