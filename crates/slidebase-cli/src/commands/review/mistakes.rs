//! Each move that did not bring the goal nearer.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::json;
use slidebase::{Error, Notation, Remedy, record};

use crate::{
    json::{Text, write_json},
    solves::Solve,
};

pub fn list(solve: &Solve<'_>, notation: Notation, json: bool) -> Result<Vec<u8>> {
    let &Solve { tablebase, board, line, id, .. } = solve;
    let review = tablebase.review(board, solve.moves()?, notation).map_err(with_remedy)?;
    let length = review.length;
    let mistakes = review.mistakes.iter().map(|mistake| record::Mistake::new(mistake, notation));
    let mut out = Vec::new();
    if json {
        let goal = tablebase.goal_text(board.size())?;
        let as_json = |record::Mistake { number, played, best, .. }| json!({ "move": number, "played": played, "best": best });
        let mistakes: Vec<_> = mistakes.map(as_json).collect();
        write_json!(
            &mut out, "line"?: line, "id"?: id, "board": Text(board), "goal": goal,
            "length": length, "distance": review.distance, "mistakes": mistakes,
        )?;
        return Ok(out);
    }

    for record::Mistake { number, played, best, .. } in mistakes {
        if best.is_empty() {
            writeln!(out, "move {number}: {played}, but the board was solved")?;
        } else {
            writeln!(out, "move {number}: {played}, but {} is best", best.join(" or "))?;
        }
    }
    match review.distance.zip(review.left) {
        None => writeln!(out, "unsolvable")?,
        Some((distance, 0)) => writeln!(out, "solved in {length}; the fewest is {distance}")?,
        Some((distance, left)) => {
            writeln!(out, "not solved in {length}, with {left} to go; the fewest is {distance}")?
        }
    }
    Ok(out)
}

/// A board that is too hard to prove calls for a quick review, and not for the usual quick path.
fn with_remedy(error: Error) -> anyhow::Error {
    if error.remedy() == Some(Remedy::QuickPath) {
        return anyhow!("{error}; `review --quick` finds lost moves at any size");
    }
    error.into()
}
