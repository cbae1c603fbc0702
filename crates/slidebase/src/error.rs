use std::{
    io,
    path::{Path, PathBuf},
};

use slidebase_core::quick::Halt;

use crate::{
    Board, InputError, Metric, QueryError, Remedy, Size, Solution, TableError,
    refusal::{NoScramble, NotRestored, Refusal},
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
        /// How to build it again, if it is in the table directory.
        build: Option<Box<BuildRequest>>,
    },

    /// The table is not in the table directory, and building it is not allowed.
    #[error("the table {name} is missing")]
    #[non_exhaustive]
    Missing {
        /// The name that its file would have.
        name: String,
        /// How to build it.
        build: Option<Box<BuildRequest>>,
    },

    /// The request is beyond a limit, which the message states.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The limit.
        reason: String,
        /// What would get past it, other than a smaller request.
        remedy: Option<Remedy>,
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
    #[error("timed out: {}", what_is_known(best))]
    #[non_exhaustive]
    TimedOut {
        /// The best path so far, with its lower bound.
        best: Box<Solution>,
    },

    /// A proof for this puzzle could take for ever, and a short search gave none. That is so above 25
    /// cells, and above 16 in multi-tile moves or with alike tiles.
    /// [`Tablebase::quick`](crate::Tablebase::quick) always answers.
    #[error("at this size only an easy board can be solved exactly: {}", what_is_known(best))]
    #[non_exhaustive]
    TooHard {
        /// The best path so far, with its lower bound.
        best: Box<Solution>,
    },

    /// The caller stopped the work; see [`Options::stop_when`](crate::Options::stop_when).
    #[error("stopped before the work was done")]
    Stopped,
}

/// The settings under which [`Tablebase::rebuild`](crate::Tablebase::rebuild) makes one certain table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildRequest {
    /// The size of the boards.
    pub size: Size,
    /// The goal as text, unless it is the standard one.
    pub goal: Option<String>,
    /// What counts as a move.
    pub metric: Metric,
    /// Whether the smallest tables are wanted.
    pub compact: bool,
    /// The table directory, unless it is the usual one.
    pub directory: Option<PathBuf>,
}

fn file_prefix(path: Option<&Path>) -> String {
    path.map_or(String::new(), |path| format!("{}: ", path.display()))
}

fn what_is_known(best: &Solution) -> String {
    let at_most = best.len();
    if best.is_shortest() {
        return format!(
            "the board needs {at_most} moves, but not all of its shortest paths are known"
        );
    }
    format!("the board needs at least {} and at most {at_most} moves", best.at_least())
}

fn table(path: Option<&Path>) -> String {
    path.map_or("the table".to_owned(), |path| format!("the table {}", path.display()))
}

impl Error {
    /// What would get past it. A program can name its own flag or call for that.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Input(error) => error.remedy(),
            Self::TimedOut { .. } | Self::TooHard { .. } => Some(Remedy::QuickPath),
            Self::Damaged { build: Some(_), .. } | Self::Missing { .. } => Some(Remedy::Build),
            Self::Damaged { fault: TableError::Version { .. }, .. } => Some(Remedy::Upgrade),
            Self::Damaged { .. } => Some(Remedy::RestoreFile),
            Self::Unsupported { remedy, .. } => *remedy,
            _ => None,
        }
    }

    /// The settings for [`Remedy::Build`].
    pub fn build_request(&self) -> Option<&BuildRequest> {
        match self {
            Self::Damaged { build, .. } | Self::Missing { build, .. } => build.as_deref(),
            _ => None,
        }
    }

    /// The best path of a search that gave up, with its lower bound.
    pub fn best_path(&self) -> Option<&Solution> {
        match self {
            Self::TimedOut { best } | Self::TooHard { best } => Some(best),
            _ => None,
        }
    }

    /// Whether it is about one board or one request, so that the rest of a batch can go on.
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

    /// Says how to build a missing or damaged table of the table directory.
    pub(crate) fn with_build_request(mut self, request: impl FnOnce() -> BuildRequest) -> Self {
        if let Self::Damaged { build, .. } | Self::Missing { build, .. } = &mut self {
            build.get_or_insert_with(|| Box::new(request()));
        }
        self
    }

    /// For `map_err`, on a beam.
    pub(crate) fn halted(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::OutOfMemory(needed) => Self::OutOfMemory { needed },
        }
    }

    /// A refusal that only a smaller request gets past.
    pub(crate) fn unsupported(reason: impl Into<String>) -> Self {
        Self::Unsupported { reason: reason.into(), remedy: None }
    }

    /// The error for a table that may not be built.
    pub(crate) fn missing(name: String) -> Self {
        Self::Missing { name, build: None }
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

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Unsupported { reason: refusal.to_string(), remedy: refusal.remedy() }
    }
}

impl From<NotRestored> for Error {
    fn from(cause: NotRestored) -> Self {
        Refusal::from(cause).into()
    }
}

impl From<NoScramble> for Error {
    fn from(cause: NoScramble) -> Self {
        Refusal::from(cause).into()
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io { path: None, cause }
    }
}

impl From<TableError> for Error {
    fn from(fault: TableError) -> Self {
        Self::Damaged { path: None, fault, build: None }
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
            other => Self::unsupported(other.to_string()),
        }
    }
}
