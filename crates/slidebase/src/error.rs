use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{Board, InputError, QueryError, Size, TableError};

/// Why there is no answer. An unsolvable board is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, size, goal or list of moves cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),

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
    #[error("{} is for the goal {built_for}, which no mirroring or renaming of tiles turns into {wanted}", table(path.as_deref()))]
    #[non_exhaustive]
    WrongGoal {
        /// The table's file, if it has one.
        path: Option<PathBuf>,
        /// The table's own goal.
        built_for: Board,
        /// The goal that was asked for.
        wanted: Board,
    },

    /// The table is not sound. In the table directory, a [`Tablebase`](crate::Tablebase) mends it by
    /// itself, and so does [`Options::rebuild`](crate::Options::rebuild).
    #[error("{} is unusable: {fault}", table(path.as_deref()))]
    #[non_exhaustive]
    Damaged {
        /// The table's file, if it has one.
        path: Option<PathBuf>,
        /// What is wrong with it.
        fault: TableError,
    },

    /// The table is not in the table directory, and building it is not allowed.
    #[error("the table {name} is missing")]
    #[non_exhaustive]
    Missing {
        /// The name that its file would have.
        name: String,
    },

    /// The request is beyond a limit, which the message states.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The limit.
        reason: String,
    },

    /// A file could not be read or written.
    #[error("{}{cause}", path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
    #[non_exhaustive]
    Io {
        /// The file, unless it is a writer of the caller's.
        path: Option<PathBuf>,
        /// What the system said.
        cause: io::Error,
    },

    /// The system refused the memory.
    #[error("not enough memory: this needs about {} MB, beside the address space that the program and its threads reserve", needed.div_ceil(1_000_000))]
    #[non_exhaustive]
    OutOfMemory {
        /// About how many bytes the work takes.
        needed: u64,
    },

    /// The [timeout](crate::Request::timeout) came before a proof.
    #[error("timed out before a shortest path was proved; it has at least {at_least}{} moves", at_most.map_or(String::new(), |it| format!(" and at most {it}")))]
    #[non_exhaustive]
    TimedOut {
        /// The fewest moves that the board may need.
        at_least: usize,
        /// The length of a quick path, unless the goal has alike tiles.
        at_most: Option<usize>,
    },

    /// The board has more than 25 cells, and about a second of search gave no proof.
    /// [`Tablebase::quick`](crate::Tablebase::quick) always answers.
    #[error(
        "above 25 cells only an easy board can be solved exactly; this one needs from {at_least} to {at_most} moves"
    )]
    #[non_exhaustive]
    TooHard {
        /// The fewest moves that the board may need.
        at_least: usize,
        /// The length of a quick path.
        at_most: usize,
    },

    /// The caller stopped the work; see [`Options::stop_when`](crate::Options::stop_when).
    #[error("stopped before the work was done")]
    Stopped,
}

fn table(path: Option<&Path>) -> String {
    path.map_or("the table".to_owned(), |path| format!("the table {}", path.display()))
}

impl Error {
    pub(crate) fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into() }
    }

    /// The error for a table that may not be built.
    #[allow(dead_code)]
    pub(crate) fn missing(name: String) -> Self {
        Self::Missing { name }
    }

    /// For `map_err`, on work with this file.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: Some(path.to_owned()), cause }
    }

    /// Names the file that an error of a reader or writer was about.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if let Self::Io { path, .. } | Self::Damaged { path, .. } | Self::WrongGoal { path, .. } =
            &mut self
        {
            path.get_or_insert_with(|| file.to_owned());
        }
        self
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io { path: None, cause }
    }
}

impl From<TableError> for Error {
    fn from(fault: TableError) -> Self {
        Self::Damaged { path: None, fault }
    }
}

impl From<QueryError> for Error {
    fn from(error: QueryError) -> Self {
        match error {
            QueryError::WrongSize { board, goal, .. } => Self::WrongSize { board, goal },
            QueryError::WrongGoal { built_for, wanted, .. } => {
                Self::WrongGoal { path: None, built_for, wanted }
            }
            QueryError::Table(fault) => fault.into(),
            QueryError::Stopped => Self::Stopped,
            other => Self::unsupported(other.to_string()),
        }
    }
}
