//! `table export`.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use slidebase::{AtomicFile, Error, export};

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
    let name = args.name.as_deref().unwrap_or("slidebase");
    let write = |out: &mut dyn Write| match args.format {
        Format::Csv => export::csv(&tablebase, out),
        Format::Npy => export::npy(&tablebase, out),
        Format::C if args.packed => export::packed_c_header(&tablebase, name, out),
        Format::C => export::c_header(&tablebase, name, out),
    };
    match args.output.as_deref() {
        Some(file) if file != Path::new("-") => {
            interrupt::stop_cleanly_on_signal();
            let mut out = AtomicFile::create(file)?;
            match write(&mut out) {
                Err(Error::Io { path: None, cause, .. }) => {
                    bail!("cannot write {}: {cause}", file.display())
                }
                outcome => outcome?,
            }
            out.commit()?;
        }
        _ => write(&mut BufWriter::new(io::stdout().lock()))?,
    }
    Ok(Status::Answered)
}
