use thiserror::Error;

use crate::{Board, Size, TableError};

/// Why a table gave no answer. An unsolvable board is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The board and the goal differ in size.
    #[error("the board is {board}, but the goal is {goal}")]
    #[non_exhaustive]
    WrongSize {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
    /// The table cannot serve this goal.
    #[error(
        "the table is for the goal {built_for}, which no mirroring or renaming of tiles turns into {wanted}"
    )]
    #[non_exhaustive]
    WrongGoal {
        /// The table's own goal.
        built_for: Board,
        /// The goal that was asked for.
        wanted: Board,
    },
    /// The table is not sound.
    #[error("the table is unusable: {0}")]
    Table(TableError),
}

impl From<TableError> for QueryError {
    fn from(fault: TableError) -> Self {
        Self::Table(fault)
    }
}
