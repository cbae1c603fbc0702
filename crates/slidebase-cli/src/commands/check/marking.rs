//! Grades one answer, and writes its line.

use std::io::Write;

use slidebase::{Error, Grade, Grader, Notation, Reply, Size, Tablebase, record};
use slidebase_input::Answer;

use super::{Args, pattern::Pattern};
use crate::{
    explain,
    json::{Text, write_json},
    printer::write_id,
    report,
    solves::Solve,
};

/// An answer's grade, and the line to print for it.
pub struct Marked {
    pub size: Size,
    pub grade: Grade,
    pub text: Vec<u8>,
}

pub fn mark(args: &Args, solve: &Solve<'_>) -> Result<Marked, Error> {
    let &Solve { tablebase, board, answer, line, id } = solve;
    let size = board.size();
    let grade = grader(args, tablebase, args.moves.notation()?)
        .grade(board, reply(answer, args.answer_pattern.as_ref()))?;
    let remark = grade.slip.map(explain::slip);

    let mut text = Vec::new();
    if !args.json.json {
        if let Some(id) = id {
            write_id(&mut text, id)?;
        }
        match remark {
            Some(remark) => writeln!(text, "{} - {remark}", grade.verdict)?,
            None => writeln!(text, "{}", grade.verdict)?,
        }
        return Ok(Marked { size, grade, text });
    }

    // For a file, a remark on standard error would not show which row it is about.
    if let (Some(remark), None) = (remark, line) {
        report::note(remark);
    }
    let verdict = record::Verdict::new(&grade);
    // An unsolvable board's distance is known too: it is `null`.
    let is_distance_known = verdict.distance.is_some() || !tablebase.is_solvable(board)?;
    let goal = tablebase.goal_text(size)?;
    write_json!(
        &mut text,
        "line"?: line,
        "id"?: id,
        "board": Text(board),
        "goal": goal,
        "distance"?: is_distance_known.then_some(verdict.distance),
        "verdict": verdict.name,
        "length": verdict.length,
        "illegal_move": verdict.illegal_move,
        "at_least"?: verdict.at_least.filter(|_| !is_distance_known),
        "at_most"?: verdict.at_most.filter(|_| !is_distance_known),
        "reached"?: grade.reached.map(Text),
        "left_at_least"?: grade.reached.map(|_| grade.left_at_least),
        "left_at_most"?: grade.reached.map(|_| grade.left_at_most),
    )?;
    Ok(Marked { size, grade, text })
}

fn grader(args: &Args, tablebase: &Tablebase, notation: Notation) -> Grader {
    tablebase
        .grader(notation)
        .quick(args.quick.quick)
        .require_optimal(args.require_optimal)
        .find_distance(args.json.json && !args.summary)
        .for_summary(args.summary)
        .unsolvable_answers(&args.unsolvable_answer)
}

fn reply<'a>(answer: &'a Answer, pattern: Option<&Pattern>) -> Reply<'a> {
    match (answer, pattern) {
        (Answer::Null, None) => Reply::NoPath,
        (Answer::Null, Some(_)) => Reply::MISSING,
        (Answer::Text(text), None) => Reply::Answer(text),
        (Answer::Text(text), Some(pattern)) => pattern.reply(text),
    }
}
