//! `table build`.

use std::{
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Result, bail};
use slidebase::{Event, Request, Tablebase};

use super::output::printable_path;
use crate::{
    flags::{Directory, Kind, Puzzle, Quick, Work},
    interrupt, report, setup,
    status::Status,
};

/// Why the table directory cannot be written, once the library has found that out.
static UNWRITABLE: OnceLock<String> = OnceLock::new();

const QUICK_HELP: &str =
    "Build only the tables that quick answers of this effort read [default: 4]";

#[derive(clap::Args)]
#[command(mut_arg("quick", |quick| quick.help(QUICK_HELP)))]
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
    let tablebase = open_tablebase(args)?;
    match &args.output {
        Some(file) => build_file(&tablebase, file),
        None => build_in_directory(&tablebase, args),
    }
}

/// Where the library cannot store a table, it builds one in memory. That is of no use to this command,
/// so its tablebase stops there.
fn open_tablebase(args: &Args) -> Result<Tablebase> {
    let on_event = |event: Event<'_>| match event {
        Event::Unwritable { cause, .. } => drop(UNWRITABLE.set(cause.to_string())),
        other => report::event(other),
    };
    let mut options = setup::options(args.work)
        .compact(args.kind.compact)
        .on_event(on_event)
        .stop_when(|| UNWRITABLE.get().is_some());
    if let Some(path) = &args.directory.tables {
        options = options.directory(path);
    }
    let request = Request::new(options).goal(args.puzzle.goal).size(args.puzzle.size);
    Ok(request.metric(args.kind.metric).open()?)
}

fn build_file(tablebase: &Tablebase, file: &Path) -> Result<Status> {
    if file == Path::new("-") {
        tablebase.build_into(io::stdout())?;
    } else {
        interrupt::stop_cleanly_on_signal();
        tablebase.build_file(file)?;
    }
    Ok(Status::Answered)
}

fn build_in_directory(tablebase: &Tablebase, args: &Args) -> Result<Status> {
    interrupt::stop_cleanly_on_signal();
    let built = match args.quick.quick {
        Some(effort) => tablebase.quick(effort).rebuild(),
        None => tablebase.rebuild(),
    };
    if let Some(cause) = UNWRITABLE.get() {
        bail!("cannot write the table ({cause}); choose another directory with --tables");
    }
    let files = built?;
    if files.is_empty() && args.quick.quick.is_some() {
        report::note("quick answers of this size and effort need no table");
    } else if files.is_empty() {
        report::note("exact answers at this size need no table; --quick builds that of quick ones");
    }
    let lines = files.iter().flatten().map(|file| printable_path(file) + "\n");
    report::print(lines.collect::<String>())
}
