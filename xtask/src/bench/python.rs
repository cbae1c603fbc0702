//! Queries through the Python package.

use anyhow::Result;

use super::{Bench, row, standard};
use crate::{bindings::python, tools};

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    python::install()?;
    let boards = bench.boards(standard("3x3")?, 2_000_000)?;
    let (file, peer) = (bench.file_of(&boards)?, bench.peer.time("3x3", &boards)?.each);
    for (kind, threads, how) in
        [("uint8", "0", ""), ("int64", "0", ""), ("uint8", "1", " one thread,")]
    {
        let mut script = python::python();
        script.arg(python::package().join("bench.py")).args([&file, kind, threads]);
        let seconds = tools::output(&mut script)?.trim().parse()?;
        row(
            &format!("Python `distances`, 3x3 `{kind}` array,{how} a board"),
            seconds,
            &[("peer", peer)],
        );
    }
    Ok(())
}
