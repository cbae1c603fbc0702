//! Grades someone's answer for a board. JavaScript has already matched any pattern.

use slidebase::{Grader, Grid, KnownDistance, Reply, Tablebase, Verdict};

use crate::{
    fields::{Fields, Result},
    json::{self, object, or_null, quoted},
};

pub fn check(tablebase: &Tablebase, board: Grid, fields: Fields<'_>) -> Result<String> {
    let grader = grader(tablebase, fields)?;
    let grade = grader.grade(board, reply(fields))?;
    let illegal_move = match grade.verdict {
        Verdict::Illegal { number, .. } => Some(number),
        _ => None,
    };
    // Only on request, since the distance of a board with a wrong answer takes a search.
    let bounds = if fields.is_true("findDistance") {
        describe_bounds(grader.distance(board, grade)?)
    } else {
        json::NULL.to_owned()
    };
    Ok(object! {
        name: quoted(grade.verdict.name()),
        accepted: grade.passes,
        message: quoted(grade.verdict),
        length: or_null(grade.length),
        illegalMove: or_null(illegal_move),
        bounds: bounds,
    })
}

fn grader(tablebase: &Tablebase, fields: Fields<'_>) -> Result<Grader> {
    let mut grader = tablebase
        .grader(fields.get_or_default("notation")?)
        .quick(fields.get("effort")?)
        .require_optimal(fields.is_true("requireOptimal"));
    if let Some(words) = fields.text("unsolvableAnswer") {
        grader = grader.unsolvable_answer(words);
    }
    Ok(grader)
}

fn reply(fields: Fields<'_>) -> Reply<'_> {
    if let Some(text) = fields.text("prose") {
        return Reply::Prose { text, found: fields.text("found") };
    }
    match fields.text("moves") {
        Some(moves) => Reply::Answer(moves),
        None => Reply::NoPath,
    }
}

fn describe_bounds(distance: KnownDistance) -> String {
    match distance {
        KnownDistance::Exact(Some(moves)) => object! { atLeast: moves, atMost: moves },
        KnownDistance::Between { at_least, at_most } => {
            object! { atLeast: at_least, atMost: at_most }
        }
        _ => object! { atLeast: json::NULL, atMost: json::NULL },
    }
}
