//! `table build`.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use slidebase::Tablebase;

use super::{directory::table_dir, output::printable_path};
use crate::{
    flags::{Directory, Kind, Puzzle, Quick, Source, Timeout, Work},
    interrupt, report, setup,
    status::Status,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Write this file, compressed if its name ends in .xz; - is standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "quick")]
    output: Option<PathBuf>,
    #[command(flatten)]
    quick: Quick,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    directory: Directory,
}

pub fn run(args: &Args) -> Result<Status> {
    let source = Source { kind: args.kind, directory: args.directory.clone(), ..Source::default() };
    let tablebase = setup::tablebase(args.puzzle, &source, args.work, Timeout::default())?;
    match &args.output {
        Some(file) => build_file(&tablebase, file),
        None => build_in_directory(&tablebase, args),
    }
}

fn build_file(tablebase: &Tablebase, file: &Path) -> Result<Status> {
    if file == Path::new("-") {
        tablebase.build_into(io::stdout())?;
    } else {
        interrupt::tidy_up();
        tablebase.build_file(file)?;
    }
    Ok(Status::Answered)
}

fn build_in_directory(tablebase: &Tablebase, args: &Args) -> Result<Status> {
    let directory = table_dir(&args.directory)?;
    let files = match args.quick.quick {
        Some(effort) => tablebase.quick(effort).rebuild()?,
        None => tablebase.rebuild()?,
    };
    if files.is_empty() {
        report::note("exact answers at this size need no table; --quick builds that of quick ones");
    }
    let mut text = String::new();
    for file in files {
        let Some(file) = file else {
            let directory = directory.path().display();
            bail!("cannot write to {directory}; choose another directory with --tables");
        };
        text += &format!("{}\n", printable_path(&file));
    }
    report::print(text)
}
