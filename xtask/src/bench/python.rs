//! Queries through the Python package.

use anyhow::Result;

use super::{Bench, print_row, standard_goal};
use crate::{
    bindings::python::{self, Build},
    tools,
};

/// The array's type, the solver's `threads`, and what the row says of those.
const CASES: [(&str, &str, &str); 3] =
    [("uint8", "0", ""), ("int64", "0", ""), ("uint8", "1", " one thread,")];

pub fn queries(bench: &Bench<'_>) -> Result<()> {
    python::install(Build::Release)?;
    let boards = bench.boards(standard_goal("3x3")?, 2_000_000)?;
    let file = bench.file_of(&boards)?;
    let peer = bench.peer.time("3x3", &boards)?.per_board;
    for (array_type, threads, note) in CASES {
        let mut script = python::python();
        script.arg(python::package().join("bench.py")).args([&file, array_type, threads]);
        let seconds = tools::output(&mut script)?.trim().parse()?;
        let work = format!("Python `distances`, 3x3 `{array_type}` array,{note} a board");
        print_row(&work, seconds, &[("peer", peer)]);
    }
    for puzzles in [256, 4096, 262_144] {
        let (seconds, plain) = python::race_environments(puzzles)?;
        let work = format!("A Gymnasium step with its exact reward, in a batch of {puzzles}");
        print_row(&work, seconds, &[("NumPy", Some(plain))]);
    }
    Ok(())
}
