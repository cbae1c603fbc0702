//! Grades someone's answer for a board. JavaScript has already matched any pattern.

use slidebase::{Grid, Reply, Tablebase, record::Verdict};

use crate::fields::{Fields, Result};

pub fn check(tablebase: &Tablebase, board: Grid, fields: &Fields) -> Result<Verdict> {
    let grader = tablebase
        .grader(fields.get_or_default("notation")?)
        .quick(fields.get("effort")?)
        .require_optimal(fields.is_true("requireOptimal"))
        .find_distance(fields.is_true("findDistance"))
        .unsolvable_answers(fields.text("unsolvableAnswer"));
    let matches: Option<Vec<Vec<Option<String>>>> =
        fields.text("matches").map(serde_json::from_str).transpose()?;
    let reply = match (fields.text("moves"), &matches) {
        (None, None) => Reply::NoPath,
        (None, Some(_)) => Reply::MISSING,
        (Some(moves), None) => Reply::Answer(moves),
        (Some(text), Some(matches)) => {
            let borrowed =
                matches.iter().map(|groups| groups.iter().map(Option::as_deref).collect());
            Reply::from_matches(text, borrowed)
        }
    };
    Ok(Verdict::new(&grader.grade(board, reply)?))
}
