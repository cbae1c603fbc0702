//! The requests that cannot be served.

use slidebase_core::limits::{MAX_COMPLETE_CELLS, MAX_PACKED_CELLS};

use crate::{Metric, Move, Remedy, Size, scramble::Population};

/// Why a request is refused. Users see it as [`Error::Unsupported`](crate::Error::Unsupported).
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    // A quick path would do.
    #[error("in the mtm metric this is limited to {MAX_PACKED_CELLS} cells, and {0} has {cells}", cells = .0.cells())]
    ShortestSlides(Size),
    #[error("for a goal with alike tiles this is limited to {MAX_PACKED_CELLS} cells, and {0} has {cells}", cells = .0.cells())]
    ShortestToAlike(Size),

    // The settings contradict each other, so one must change.
    #[error("compact tables are for the stm metric, not {0}")]
    CompactMetric(Metric),
    #[error("the size is {asked}, but the table is for {table}")]
    TableSize { asked: Size, table: Size },
    #[error("the metric is {asked}, but the table is for {table}")]
    TableMetric { asked: Metric, table: Metric },
    #[error("the table is for the goal {table}, and cannot serve {asked}")]
    TableGoal { asked: String, table: String },
    #[error("a C header is for the stm metric, not {0}")]
    HeaderMetric(Metric),
    #[error("stages need a goal that gives each tile a home, and many boards meet this one")]
    StagesWithoutHomes,
    #[error("moves that come with no board need its size")]
    MovesWithoutSize,
    #[error("moves that come with no board need a goal that is one board, and many meet this one")]
    MovesWithoutOneGoal,
    #[error("these moves solve no {0} board: undone from the goal, they leave it")]
    MovesSolveNothing(Size),
    #[error("a share is K/N, where K is from 1 to N, and N is at most {most}")]
    NotAShare { most: u32 },
    #[error("a share needs a checkpoint directory to leave its work in")]
    ShareWithoutCheckpoint,

    // The puzzle is too large for this work.
    #[error("{work} is limited to {MAX_COMPLETE_CELLS} cells, and {size} has {}", size.cells())]
    NeedsCompleteTable { work: &'static str, size: Size },
    #[error(
        "in the mtm metric a Solver needs a full table, which is limited to {MAX_COMPLETE_CELLS} cells"
    )]
    SolverSlides,
    #[error("{0} is too large or too thin to have a table of its own")]
    NoTable(Size),
    #[error(
        "counting is limited to a billion boards, or 32 million with compact tables, and this goal has {0}"
    )]
    TooManyToCount(u64),
    #[error("counting boards with alike tiles is limited to {MAX_PACKED_CELLS} cells, and {0} has {cells}", cells = .0.cells())]
    TooLargeToCount(Size),

    // Another move must be made.
    #[error("the move {0} leaves the board")]
    MoveOffBoard(Move),
    #[error("cell {0} has no tile in line with the blank")]
    CellNotInLine(usize),

    // Other boards must be asked for, or given.
    #[error(transparent)]
    Scramble(#[from] NoScramble),
    #[error(transparent)]
    SavedGame(#[from] NotRestored),
    #[error("there are {boards} boards, but {moves} moves or answers for them")]
    Unpaired { boards: usize, moves: usize },
}

impl Refusal {
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::ShortestSlides(_) | Self::ShortestToAlike(_) => Some(Remedy::QuickPath),
            Self::MovesWithoutSize => Some(Remedy::Size),
            _ => None,
        }
    }
}

/// Why a scramble has no board to give.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoScramble {
    #[error("`{0}` and `{1}` ask for different boards, so give only one of them")]
    Conflict(&'static str, &'static str),
    #[error("`each` needs a distance, or a range of them")]
    EachWithoutDistance,
    #[error("the range of distances {least}..{most} runs backwards")]
    Backwards { least: u32, most: u32 },
    #[error("no scramble is at distance 0: only the goal itself is")]
    OnlyTheGoal,
    #[error("no board is at distance {least} or more: the farthest {size} board is at {radius}")]
    BeyondRadius { least: u32, size: Size, radius: u32 },
    #[error(
        "above {MAX_COMPLETE_CELLS} cells a scramble at an exact distance is limited to {limit}, since farther ones take too long to find; ask for about that many moves, or for a range with quick bounds"
    )]
    BeyondLimit { limit: u32 },
    #[error(
        "boards at distance {least} are too rare to find, if there are any: of {tried} random ones, the farthest was at {farthest}"
    )]
    TooRare { least: usize, tried: usize, farthest: usize },
    #[error(
        "found no {size} board that can be proved to be at distance {least}; ask for about that many moves, or for a range with quick bounds"
    )]
    TooHardToProve { size: Size, least: usize },
    #[error(
        "found no {size} board whose bounds both lie in {least}..{most}; try a wider or a nearer range, or ask for about so many moves"
    )]
    NoLevel { size: Size, least: usize, most: usize },
    #[error("{moves} moves are too many: a random {size} board usually takes {usual}")]
    BeyondUsual { moves: u32, size: Size, usual: u32 },
    #[error("found no {size} board that takes about {moves} moves")]
    NoneAbout { size: Size, moves: u32 },
    #[error("{asked} different boards were asked for, but there are {boards}")]
    TooFewExist { asked: u64, boards: Population },
    #[error("{asked} different boards were asked for, but only {found} were found")]
    TooFewFound { asked: u64, found: u64 },
    #[error(
        "each board that meets the goal to keep is solved or unsolvable: leave more cells free"
    )]
    NothingToShuffle,
    #[error(
        "tiles can be kept only where they are numbered from 1, and not by a picture's own numbers"
    )]
    KeepingOwnNumbers,
    #[error("every board meets this goal")]
    AllSolved,
    #[error("with this goal every board is solvable")]
    AllSolvable,
}

/// Why a text gives no game.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotRestored {
    #[error("this is not a saved game")]
    NotAGame,
    #[error("this saved game is damaged, or cut short")]
    Damaged,
    #[error("this game was saved in version {0} of the format, which needs a newer slidebase")]
    Newer(u32),
    #[error("this game was saved with the goal {saved:?}, and not {own:?}")]
    Goal { saved: String, own: String },
    #[error("this game was saved with the metric {saved}, and not {own}")]
    Metric { saved: Metric, own: Metric },
    #[error("the saved game is {saved}, and not {own}")]
    Size { saved: Size, own: Size },
}
