//! Each stretch of moves that has a shorter way.

use std::io::Write;

use anyhow::Result;
use slidebase::{Notation, Quick, record};

use crate::{
    json::{Text, write_json},
    solves::Solve,
};

pub fn json(
    solve: &Solve<'_>,
    quick: &Quick,
    notation: Notation,
    with_phases: bool,
) -> Result<Vec<u8>> {
    let &Solve { tablebase, board, line, id, .. } = solve;
    let played = solve.moves()?;
    // Shortening alone would not look at the goal, and so take a board that has other tiles.
    tablebase.is_solvable(board)?;
    let shortened = quick.shorten(board, played, notation)?;
    let stretches = record::Shortened::new(&shortened, board, notation).stretches;
    let mut phases = None;
    if with_phases {
        let found = quick.phases(board, played, notation)?.unwrap_or_default();
        phases =
            Some(Vec::from_iter(found.iter().map(|phase| record::Phase::new(phase, notation))));
    }
    let goal = tablebase.goal_text(board.size())?;
    let mut out = Vec::new();
    write_json!(
        &mut out, "line"?: line, "id"?: id, "board": Text(board), "goal": goal,
        "length": shortened.original_length, "stretches": stretches, "phases"?: phases,
    )?;
    Ok(out)
}

pub fn list(solve: &Solve<'_>, quick: &Quick, notation: Notation) -> Result<Vec<u8>> {
    let &Solve { tablebase, board, .. } = solve;
    let played = solve.moves()?;
    let is_solvable = tablebase.is_solvable(board)?;
    let shortened = quick.shorten(board, played, notation)?;
    let length = shortened.original_length;
    let stretches = record::Shortened::new(&shortened, board, notation).stretches;
    let mut out = Vec::new();
    let mut mended_length = length;
    for (stretch, record::Stretch { first, last, better, .. }) in
        shortened.stretches.iter().zip(stretches)
    {
        let saving = last + 1 - first - stretch.better.len();
        mended_length -= saving;
        if stretch.better.is_empty() {
            writeln!(out, "moves {first} to {last}: leaving them out saves {saving}")?;
        } else {
            writeln!(out, "moves {first} to {last}: {better} saves {saving}")?;
        }
    }
    if !is_solvable {
        write!(out, "unsolvable; {length} played")?;
    } else if tablebase.arrives(board, played, notation)? {
        write!(out, "solved in {length}")?;
    } else {
        write!(out, "not solved in {length}")?;
    }
    if mended_length < length {
        write!(out, ", or {mended_length} with these changes")?;
    }
    if shortened.path.len() < mended_length {
        write!(out, "; `shorten` finds {}", shortened.path.len())?;
    } else if mended_length == length {
        write!(out, "; no shorter way was found")?;
    }
    writeln!(out)?;
    Ok(out)
}
