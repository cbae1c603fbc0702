//! What can be wrong with a user's text or tiles, and the words for it.

use core::fmt;

use thiserror::Error;

use super::alphabet::Alphabet;
use crate::limits::{
    MAX_CELLS, MAX_LINE_BYTES, MAX_NESTING, MAX_PACKED_CELLS, MAX_SIDE, MAX_TITLES,
};

/// A board, size, goal, rank or list of moves that cannot be read. Its message names the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct InputError(#[from] pub(crate) Cause);

/// What would get past an error. A program can name its own flag or field for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Giving the size.
    Size,
    /// Giving the goal.
    Goal,
    /// Choosing the column that has the board.
    Column,
    /// Playing the text, since it is moves and not a board.
    Apply,
    /// Asking for a quick path in place of a shortest one.
    QuickPath,
    /// Building the table.
    Build,
    /// Restoring or rebuilding a file of the caller's, which slidebase never changes.
    RestoreFile,
    /// Using a later slidebase, unless the file is damaged.
    Upgrade,
}

impl InputError {
    /// What would get past this error, other than changing the text.
    pub fn remedy(&self) -> Option<Remedy> {
        match self.0 {
            Cause::NoSize | Cause::SizeNeeded { .. } | Cause::WhichSideFirst(_) => {
                Some(Remedy::Size)
            }
            Cause::SpareCharacter { .. } | Cause::RowOfLarger { .. } => Some(Remedy::Size),
            Cause::SizeOrTileNeeded { .. } | Cause::SizeBelow => Some(Remedy::Size),
            Cause::Columns | Cause::ExtraCell { .. } | Cause::StartAndGoal => Some(Remedy::Column),
            Cause::OwnNumbers(_) => Some(Remedy::Goal),
            Cause::Moves => Some(Remedy::Apply),
            _ => None,
        }
    }
}

impl From<InputError> for Cause {
    fn from(InputError(cause): InputError) -> Self {
        cause
    }
}

/// Rows and columns, which may be beyond a board's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(pub usize, pub usize);

impl Sides {
    fn cells(self) -> usize {
        let Self(rows, columns) = self;
        rows.saturating_mul(columns)
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(rows, columns) = self;
        write!(f, "{rows}x{columns}")
    }
}

/// Characters are printed with `{:?}`, which escapes control codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "most reading needs an allocator"))]
pub(crate) enum Cause {
    #[error("a size is rows x columns, such as 3x4")]
    NotASize,
    #[error("a metric is stm or mtm")]
    NotAMetric,
    #[error("an effort is a number from 1 to 9")]
    NotAnEffort,
    #[error("a notation is blank, tile, labels, words or boards")]
    NotANotation,
    #[error(
        "the letters are four different short symbols for up, down, left and right, such as w,s,a,d"
    )]
    NotLetters,
    #[error("letters name directions, and labels and boards have none")]
    LettersWithoutDirections,
    #[error(
        "a goal is a board, standard, snail, blank-first, rows, columns, fringe, split-fringe, square-fringe, split-square-fringe, diagonals or checkerboard"
    )]
    NotAGoal,
    #[error("this board has `?` for a tile, which only a goal may have")]
    WildInBoard,
    #[error("this needs a goal that is one board, with no alike tiles")]
    NotOneBoard,
    #[error("this board has identical tiles, which only a goal with the same tiles allows")]
    Twins,
    #[error("the board has {found} of {tile}, but the goal has {wanted}")]
    OtherTiles { tile: Tile, found: usize, wanted: usize },
    #[error("found {0} blanks, and a board has one blank")]
    Blanks(usize),
    #[error("move {number} names a tile that is on two sides of the blank; write directions")]
    AmbiguousLabel { number: u64 },
    #[error("labels and boards need a board to start from; write the moves as directions")]
    LabelsAlone,
    #[error("expected one move, such as u or left")]
    NotOneMove,
    #[error("found more than {} moves, which is over the limit", crate::limits::MAX_WRITTEN_STEPS)]
    TooManyMoves,
    #[error("the size is not known; give it, as in 3x3")]
    NoSize,
    #[error("{0} is too thin: both sides must be 2 or more")]
    TooThin(Sides),
    #[error("{0} is over the limit of {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge(Sides),
    #[error("this is limited to {MAX_PACKED_CELLS} cells, and {0} has {cells}", cells = .0.cells())]
    NotPacked(Sides),
    #[error(
        "found {cells} cells, which is over the limit of {MAX_CELLS}, for {MAX_SIDE}x{MAX_SIDE}"
    )]
    TooManyCells { cells: usize },
    #[error("found {}, and no size has that many", Cells(*cells))]
    NoSuchSize { cells: usize },
    #[error(
        "found {cells} cells, which does not show the size; put / between the rows, or give the size"
    )]
    SizeNeeded { cells: usize },
    #[error(
        "found {cells} cells, which does not show the size; add {missing} if it was left out, put / between the rows, or give the size"
    )]
    SizeOrTileNeeded { cells: usize, missing: Tile },
    #[error("programs disagree on which side of {0} comes first; give the size as rows x columns")]
    WhichSideFirst(Sides),
    #[error("either tile {cells} is the blank or the spare character is; give the size")]
    SpareCharacter { cells: usize },
    #[error(
        "this may be a row of a larger grid, whose first row was a board of {cells} cells; give the size"
    )]
    RowOfLarger { cells: usize },
    #[error("found {cells} cells, and they are not the tiles of any board")]
    Miscounted { cells: usize },
    #[error("found {}, but a {size} board has {}", Cells(*cells), size.cells())]
    CellCount { cells: usize, size: Sides },
    #[error("{missing} is missing: found {cells} cells, but a {size} board has {}", size.cells())]
    TileMissing { missing: Tile, cells: usize, size: Sides },
    #[error("the rows make a {found} board, but the size is {expected}")]
    SizesDisagree { found: Sides, expected: Sides },
    #[error("the goal is {goal}, but the size is {size}")]
    GoalSize { goal: Sides, size: Sides },
    #[error("the goal has {cells} cells, but a {size} board has {}", size.cells())]
    GoalCells { cells: usize, size: Sides },
    #[error("the rows differ in length: row {row} has {}, and not {usual}", Cells(*cells))]
    Ragged { row: usize, cells: usize, usual: usize },
    #[error("found a single row of {cells} cells, but the first board was a grid")]
    LoneRow { cells: usize },
    #[error("{}, and {missing} is missing", Repeat(*tile))]
    Repeated { tile: Tile, missing: Tile },
    #[error("{tile} is too large for {cells} cells, and {missing} is missing")]
    OutOfRange { tile: Tile, missing: Tile, cells: usize },
    #[error(
        "tile {} is too large for {} cells, and tile {} is missing; if these are a picture's own numbers, give the goal \"{}\"",
        .0.cells, .0.cells, .0.lacking, .0
    )]
    OwnNumbers(Picture),
    #[error("found a number that is too large for a tile")]
    HugeNumber,
    #[error("the board has both a 0 and a blank; tiles start at 1, unless the blank is -1")]
    TilesFromZero,
    #[error("found {cells} tiles, and the blank is missing{}",
        if *is_number { "; a spreadsheet may have dropped a leading 0" } else { "" })]
    NoBlank { cells: usize, is_number: bool },
    #[error("{found:?} is not a tile, a blank or a separator{}",
        if *found == '+' { "; a spreadsheet may have rounded the board, as in 8.67E+08" } else { "" })]
    Unexpected { found: char },
    #[error("{found:?} starts a comment or ends a label, and cannot be the blank; write 0 or x")]
    ReservedBlank { found: char },
    #[error("'=' among the tiles may be a wall, and boards with walls are not supported")]
    Wall,
    #[error(
        "this is a start and a goal side by side, which is not supported; put the goal below its start"
    )]
    SideBySide,
    #[error("this line has a start and then a goal; choose the start's columns")]
    StartAndGoal,
    #[error(
        "found {cells} cells, and {}; if the first or the last is an index, choose the board's columns",
        Repeat(*repeated)
    )]
    ExtraCell { cells: usize, repeated: Tile },
    #[error("words below a flat board give it another size than the usual; give the size")]
    SizeBelow,
    #[error("this is a list of goals; put each goal beside its start")]
    ListOfGoals,
    #[error("an item of this list is over the limit of {} KiB", MAX_LINE_BYTES / 1024)]
    LongItem,
    #[error("this line is over the limit of {} KiB", MAX_LINE_BYTES / 1024)]
    LongLine,
    #[error("found no board under {MAX_TITLES} lines of words, which is the limit for titles")]
    TooManyTitles,
    #[error(
        "the moves have bytes that are not UTF-8, perhaps arrows in another encoding; save the file as UTF-8"
    )]
    NotUtf8,
    #[error("this is a list of moves, and not a board")]
    Moves,
    #[error(
        "this is an object with keys, where a board should be; JSON is read if the input starts with it, and its keys are in double quotes"
    )]
    Object,
    #[error("this has columns besides the board; choose the board's")]
    Columns,
    #[error(
        "this may be a side or a count, or a row with an empty blank; drop the delimiter after the number, or write the blank as 0"
    )]
    NumberOrRow,
    #[error("this line says there are {stated} boards, but there are {found}")]
    Count { stated: u64, found: u64 },
    #[error("brackets are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("found a NUL character; this is not text, or is UTF-16 without a byte-order mark")]
    Nul,
    #[error("the brackets do not match")]
    Unbalanced,
    #[error("found no board")]
    NoBoard,
    #[error("found more than one board")]
    SeveralBoards,
    #[error("the ranks of {size} boards end at {last}")]
    RankTooLarge { size: Sides, last: u64 },
    #[error("{found:?} is not a move; the moves are d, l, r and u")]
    NotAMove { found: char },
    #[error("{found:?} is none of the four letters")]
    NotALetter { found: char },
    #[error("{found:?} is not a tile of this board")]
    NotALabel { found: char },
    #[error(
        "a repeat count follows a letter and is 1 or more, as in R2; tile numbers need the labels notation"
    )]
    StrayCount,
    #[error("beside letters, an arrow may be a move or only a sign; write one kind or the other")]
    ArrowAmongNames,
    #[error(
        "a number may be a repeat count or that of the next item; put a space before each item"
    )]
    CountOrItem,
    #[error("move {number} cannot be made")]
    IllegalMove { number: u64 },
}

/// The solved board of a picture that keeps its own numbers, with one piece taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub cells: usize,
    pub columns: usize,
    pub lacking: u8,
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for number in 1..=self.cells {
            write!(f, "{}", if number == self.lacking.into() { 0 } else { number })?;
            if number < self.cells {
                f.write_str(if number % self.columns == 0 { "/" } else { " " })?;
            }
        }
        Ok(())
    }
}

/// Says that a tile, or the blank, is there twice.
struct Repeat(Tile);

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Tile(0, _)) => f.write_str("there is a second blank, which is not supported"),
            Self(tile) => write!(f, "{tile} is repeated"),
        }
    }
}

/// A number of cells, with its noun.
struct Cells(usize);

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(1) => f.write_str("1 cell"),
            Self(count) => write!(f, "{count} cells"),
        }
    }
}

/// A tile, or the blank, as the user spelt it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile(pub u32, pub Alphabet);

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(0, _) => f.write_str("the blank"),
            Self(tile, alphabet) => write!(f, "tile {}", alphabet.label(tile)),
        }
    }
}
