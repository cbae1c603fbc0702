//! What the splitters make of the text, before boards are paired with goals.

use serde_json::Value;
use slidebase_core::text::Role;

use crate::{
    item::{Answer, Note, Problem, Run},
    written::Written,
};

/// The next thing in the text. Lines count from 1.
pub enum Record {
    /// A board that may be the start or the goal of the one beside it.
    Board(Box<LoneBoard>),
    /// A row or an object that has a goal or an answer beside its board.
    Row(Box<FullRow>),
    /// Boards with no labels, from the fast path.
    Run(Run),
    Note {
        line: u64,
        note: Note,
    },
    /// Something wrong with the input as a whole. Nothing after it counts.
    Fault {
        line: u64,
        problem: Problem,
    },
    End,
}

/// A board as it was read, or what stands in its place.
pub struct LoneBoard {
    pub line: u64,
    pub role: Role,
    pub written: Written,
}

/// The fields of a row or an object. Those that it need not have are `None`.
pub struct FullRow {
    pub line: u64,
    pub start: Written,
    pub goal: Option<Written>,
    pub answer: Option<Result<Answer, Problem>>,
    pub id: Option<Value>,
}

impl Record {
    pub fn board(line: u64, role: Role, written: impl Into<Written>) -> Self {
        Self::Board(Box::new(LoneBoard { line, role, written: written.into() }))
    }

    /// A row with nothing beside its board is a board like any other.
    pub fn row(row: FullRow) -> Self {
        if row.goal.is_none() && row.answer.is_none() {
            return Self::board(row.line, Role::Plain, row.start);
        }
        Self::Row(Box::new(row))
    }

    pub fn title(line: u64) -> Self {
        Self::Note { line, note: Note::Title }
    }
}
