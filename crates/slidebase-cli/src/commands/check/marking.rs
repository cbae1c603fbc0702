//! Grades one answer, and writes its line.

use std::io::Write;

use regex_lite::Regex;
use serde_json::Value;
use slidebase::{Error, Grade, Grader, Grid, KnownDistance, Notation, Reply, Tablebase, Verdict};
use slidebase_input::Answer;

use super::Args;
use crate::{
    json::{Text, write_json},
    printer::write_id,
    report,
};

/// An answer to grade.
pub struct Submission<'a> {
    pub board: Grid,
    pub answer: &'a Answer,
    /// Its line, if it is from a file.
    pub line: Option<u64>,
    pub id: Option<&'a Value>,
}

/// An answer's grade, and the line to print for it.
pub struct Marked {
    pub grade: Grade,
    pub text: Vec<u8>,
}

pub fn mark(
    args: &Args,
    tablebase: &Tablebase,
    submission: &Submission<'_>,
) -> Result<Marked, Error> {
    let &Submission { board, answer, line, id } = submission;
    let grader = grader(args, tablebase);
    let reply = reply(answer, args.answer_pattern.as_ref());
    let grade = grader.grade(board, reply)?;
    let remark = if grade.verdict.is_accepted() {
        None
    } else {
        other_reading(tablebase, board, reply, args.moves.notation)
    };

    let mut text = Vec::new();
    if !args.json.json {
        if let Some(id) = id {
            write_id(&mut text, id)?;
        }
        match remark {
            Some(remark) => writeln!(text, "{} - {remark}", grade.verdict)?,
            None => writeln!(text, "{}", grade.verdict)?,
        }
        return Ok(Marked { grade, text });
    }

    // For a file, a remark on standard error would not show which row it is about.
    if let (Some(remark), None) = (remark, line) {
        report::note(remark);
    }
    let (distance, at_least, at_most) = match grader.distance(board, grade)? {
        KnownDistance::Exact(distance) => (Some(distance), None, None),
        KnownDistance::Between { at_least, at_most } => (None, Some(at_least), Some(at_most)),
        _ => (None, None, None),
    };
    let illegal_move = match grade.verdict {
        Verdict::Illegal { number, .. } => Some(number),
        _ => None,
    };
    let goal = tablebase.goal_text(board.size())?;
    write_json!(
        &mut text,
        "line"?: line,
        "id"?: id,
        "board": Text(board),
        "goal": goal,
        "distance"?: distance,
        "verdict": grade.verdict.name(),
        "length": grade.length,
        "illegal_move": illegal_move,
        "at_least"?: at_least,
        "at_most"?: at_most,
    )?;
    Ok(Marked { grade, text })
}

fn grader(args: &Args, tablebase: &Tablebase) -> Grader {
    let mut grader = tablebase
        .grader(args.moves.notation)
        .quick(args.quick.quick)
        .require_optimal(args.require_optimal);
    for words in &args.unsolvable_answer {
        grader = grader.unsolvable_answer(words);
    }
    grader
}

fn reply<'a>(answer: &'a Answer, pattern: Option<&Regex>) -> Reply<'a> {
    match (answer, pattern) {
        (Answer::Null, _) => Reply::NoPath,
        (Answer::Text(text), None) => Reply::Answer(text),
        (Answer::Text(text), Some(pattern)) => {
            Reply::Prose { text, found: last_match(pattern, text) }
        }
    }
}

/// The first group of the last match, or all of that match if the pattern has no group.
fn last_match<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    let groups = pattern.captures_iter(text).last()?;
    // Group 0 is the whole match. In `<a>(.*)</a>|=(.*)`, only one of the others takes part.
    let has_groups = groups.len() > 1;
    let found = groups.iter().skip(usize::from(has_groups)).flatten().next()?;
    Some(found.as_str())
}

/// Says so if the moves reach the goal when their directions are taken the other way.
fn other_reading(
    tablebase: &Tablebase,
    board: Grid,
    reply: Reply<'_>,
    notation: Notation,
) -> Option<String> {
    let (Reply::Answer(moves) | Reply::Prose { found: Some(moves), .. }) = reply else {
        return None;
    };
    let (other, name) = match notation {
        Notation::Blank | Notation::Words => (Notation::Tile, "tile"),
        Notation::Tile => (Notation::Blank, "blank"),
        _ => return None,
    };
    let arrives = tablebase.arrives(board, moves, other).unwrap_or(false);
    arrives.then(|| {
        format!("read as where the {name} goes (--moves {name}), these moves reach the goal")
    })
}
