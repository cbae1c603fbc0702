//! Turns the flags into the library's settings.

use anyhow::Result;
use slidebase::{Options, Request, TableFile, Tablebase};

use crate::{
    flags::{Puzzle, Source, Timeout, Work},
    report,
};

/// The options for `--threads` and `--quiet`, which also applies to the rest of the process.
pub fn options(work: Work) -> Options {
    report::be_quiet(work.quiet);
    Options::new().threads(work.threads.map_or(0, Into::into)).on_event(report::event)
}

pub fn tablebase(
    puzzle: Puzzle,
    source: &Source,
    work: Work,
    timeout: Timeout,
) -> Result<Tablebase> {
    Ok(request(puzzle, source, work, timeout)?.open()?)
}

pub fn request(puzzle: Puzzle, source: &Source, work: Work, timeout: Timeout) -> Result<Request> {
    let mut options = options(work).compact(source.kind.compact).build_missing(!source.no_build);
    if let Some(directory) = &source.directory.tables {
        options = options.directory(directory);
    }
    let table = match &source.table {
        Some(path) => Some(TableFile::open(path, &options)?),
        None => None,
    };
    Ok(Request::new(options)
        .goal(puzzle.goal)
        .size(puzzle.size)
        .metric(source.kind.metric)
        .table(table)
        .timeout(timeout.timeout))
}
