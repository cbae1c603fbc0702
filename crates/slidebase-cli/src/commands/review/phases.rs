//! What each row or column of a solve cost.

use std::io::Write;

use anyhow::Result;
use slidebase::{Notation, Quick, record};

use crate::solves::Solve;

pub fn list(solve: &Solve<'_>, quick: &Quick, notation: Notation) -> Result<Vec<u8>> {
    let &Solve { tablebase, board, .. } = solve;
    let moves = solve.moves()?;
    let Some(phases) = quick.phases(board, moves, notation)? else {
        return Ok(b"unsolvable\n".into());
    };
    let is_solved = tablebase.arrives(board, moves, notation)?;
    let mut out = Vec::new();
    // The moves that a phase lost, and its number.
    let mut costliest = (0, 0);
    for (number, phase) in (1..).zip(&phases) {
        let record::Phase { tiles, played, better, .. } = record::Phase::new(phase, notation);
        let tiles: Vec<_> = tiles.iter().map(u8::to_string).collect();
        let length = phase.played.len();
        let fewest = phase.better.len();
        write!(out, "phase {number} ({}): ", tiles.join(" "))?;
        if number == phases.len() && !is_solved {
            writeln!(
                out,
                "unfinished after {length}, and {fewest} from its start would finish it"
            )?;
        } else if fewest < length {
            writeln!(out, "done in {length}, and {fewest} would do")?;
            if length - fewest > costliest.0 {
                costliest = (length - fewest, number);
            }
        } else if length > 0 {
            writeln!(out, "done in {length}, and no shorter way was found")?;
        } else {
            writeln!(out, "home already")?;
        }
        if !played.is_empty() {
            writeln!(out, "  played {played}")?;
        }
        if !better.is_empty() && better != played {
            writeln!(out, "  better {better}")?;
        }
    }
    let length: usize = phases.iter().map(|phase| phase.played.len()).sum();
    write!(out, "{} in {length}", if is_solved { "solved" } else { "not solved" })?;
    if let (lost @ 1.., number) = costliest {
        write!(out, "; phase {number} lost the most, {lost}")?;
    }
    writeln!(out)?;
    Ok(out)
}
