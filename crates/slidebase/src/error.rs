use std::{
    io,
    path::{Path, PathBuf},
};

use slidebase_core::quick::Halt;

use crate::{
    Board, InputError, QueryError, Size, Solution, TableError,
    refusal::{Advice, NoScramble, Refusal},
};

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
        #[doc(hidden)]
        advice: Option<Advice>,
    },

    /// The table is not in the table directory, and building it is not allowed.
    #[error("the table {name} is missing")]
    #[non_exhaustive]
    Missing {
        /// The name that its file would have.
        name: String,
        #[doc(hidden)]
        advice: Option<Advice>,
    },

    /// The request is beyond a limit, which the message states.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The limit.
        reason: String,
        #[doc(hidden)]
        advice: Option<Advice>,
    },

    /// A file could not be read or written.
    #[error("{}{cause}", file_prefix(path.as_deref()))]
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
    #[error("timed out before a shortest path was proved; it has at least {at_least}{} moves", and_at_most(*at_most))]
    #[non_exhaustive]
    TimedOut {
        /// The fewest moves that the board may need.
        at_least: usize,
        /// The length of a quick path.
        at_most: Option<usize>,
        /// That path.
        path: Option<Solution>,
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
        /// That path.
        path: Solution,
    },

    /// The caller stopped the work; see [`Options::stop_when`](crate::Options::stop_when).
    #[error("stopped before the work was done")]
    Stopped,
}

fn file_prefix(path: Option<&Path>) -> String {
    path.map_or(String::new(), |path| format!("{}: ", path.display()))
}

fn and_at_most(moves: Option<usize>) -> String {
    moves.map_or(String::new(), |moves| format!(" and at most {moves}"))
}

fn table(path: Option<&Path>) -> String {
    path.map_or("the table".to_owned(), |path| format!("the table {}", path.display()))
}

impl Error {
    /// What would get past it, for this project's front ends to word.
    #[doc(hidden)]
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Self::Input(error) => error.remedy().map(Advice::Input),
            Self::TimedOut { .. } | Self::TooHard { .. } => Some(Advice::QuickPath),
            Self::Damaged { advice: None, fault: TableError::Version { .. }, .. } => {
                Some(Advice::Upgrade)
            }
            Self::Damaged { advice: None, .. } => Some(Advice::RestoreFile),
            Self::Damaged { advice, .. }
            | Self::Missing { advice, .. }
            | Self::Unsupported { advice, .. } => advice.clone(),
            _ => None,
        }
    }

    /// Whether it is about one board or one request, so that the rest of a batch can go on.
    #[doc(hidden)]
    pub fn is_about_the_request(&self) -> bool {
        matches!(
            self,
            Self::Input(_)
                | Self::WrongSize { .. }
                | Self::Unsupported { .. }
                | Self::TimedOut { .. }
                | Self::TooHard { .. }
        )
    }

    /// Adds the advice that gets past a missing or damaged table of the table directory.
    pub(crate) fn with_table_advice(mut self, make_advice: impl FnOnce() -> Advice) -> Self {
        if let Self::Damaged { advice, .. } | Self::Missing { advice, .. } = &mut self {
            advice.get_or_insert_with(make_advice);
        }
        self
    }

    /// A refusal that only a smaller request gets past.
    pub(crate) fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into(), advice: None }
    }

    /// The error for a table that may not be built.
    pub(crate) fn missing(name: String) -> Self {
        Self::Missing { name, advice: None }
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

#[doc(hidden)]
impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Unsupported { reason: refusal.to_string(), advice: refusal.advice() }
    }
}

#[doc(hidden)]
impl From<NoScramble> for Error {
    fn from(cause: NoScramble) -> Self {
        Refusal::from(cause).into()
    }
}

#[doc(hidden)]
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::OutOfMemory(needed) => Self::OutOfMemory { needed },
        }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io { path: None, cause }
    }
}

impl From<TableError> for Error {
    fn from(fault: TableError) -> Self {
        Self::Damaged { path: None, fault, advice: None }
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
