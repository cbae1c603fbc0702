//! What can go wrong, and the words for it.

use core::fmt;

use thiserror::Error;

use crate::{
    Alphabet, Board, Size,
    format::VERSION,
    limits::{MAX_CELLS, MAX_NESTING},
    notation::Printed,
};

/// A board, size, goal, rank or list of moves that cannot be read. Its message names the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct InputError(#[from] pub(crate) Cause);

/// Characters are printed with `{:?}`, which escapes control codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Cause {
    #[error("a size is rows x columns, such as 3x4")]
    NotASize,
    #[error("a metric is stm or mtm")]
    NotAMetric,
    #[error("a notation is blank, tile or labels")]
    NotANotation,
    #[error("a goal is standard, snail, blank-first or a board")]
    NotAGoal,
    #[error("the size is not known; give it (--size), as in 3x3")]
    NoSize,
    #[error("{rows}x{columns} is too thin: both sides must be 2 or more")]
    TooThin { rows: usize, columns: usize },
    #[error("{rows}x{columns} is over the limit of {MAX_CELLS} cells")]
    TooLarge { rows: usize, columns: usize },
    #[error("found {cells} cells, which is over the limit of {MAX_CELLS}")]
    TooManyCells { cells: usize },
    #[error("this is too long to be a board, which has {MAX_CELLS} cells at most")]
    TooLong,
    #[error("found {cells} {}, and no size has that many", noun(*cells))]
    NoSuchSize { cells: usize },
    #[error(
        "found {cells} cells, which does not show the size; give it (--size), or put / between the rows"
    )]
    SizeNeeded { cells: usize },
    #[error("found {cells} cells, and they are not the tiles of any board")]
    Miscounted { cells: usize },
    #[error("found {cells} {}, but a {size} board has {}", noun(*cells), size.cells())]
    CellCount { cells: usize, size: Size },
    #[error("the rows make a {found} board, but the size is {expected}")]
    SizesDisagree { found: Size, expected: Size },
    #[error("the goal is {goal}, but the size is {size}")]
    GoalSize { goal: Size, size: Size },
    #[error("the goal has {cells} cells, but a {size} board has {}", size.cells())]
    GoalCells { cells: usize, size: Size },
    #[error("the rows differ in length: row 1 has {first} {} and row {row} has {cells}", noun(*first))]
    Ragged { first: usize, row: usize, cells: usize },
    #[error("found a single row of {cells} cells, but the first board was a grid")]
    LoneRow { cells: usize },
    #[error("{} is repeated, and {} is missing", name(*tile, *alphabet), name(*missing, *alphabet))]
    Repeated { tile: u32, missing: u32, alphabet: Alphabet },
    #[error("{} is too large for {cells} cells, and {} is missing", name(*tile, *alphabet), name(*missing, *alphabet))]
    OutOfRange { tile: u32, missing: u32, cells: usize, alphabet: Alphabet },
    #[error("found {cells} tiles, and the blank is missing{}",
        if *packed { "; a spreadsheet may have dropped a leading 0" } else { "" })]
    NoBlank { cells: usize, packed: bool },
    #[error("{found:?} is not a tile, a blank or a separator")]
    Unexpected { found: char },
    #[error("# starts a comment, and cannot be the blank; write 0 or x")]
    HashAsBlank,
    #[error("this is an object with keys; give the boards alone, one a line or in a list")]
    Object,
    #[error("this has columns besides the board; choose the board's with --column")]
    Columns,
    #[error(
        "the first line is a board, but may well name the columns; say which with --header or --no-header"
    )]
    HeaderOrBoard,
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
    RankTooLarge { size: Size, last: u64 },
    #[error("{found:?} is not a move; the moves are d, l, r and u")]
    NotAMove { found: char },
    #[error("{found:?} is not a tile of this board")]
    NotALabel { found: char },
    #[error(
        "a repeat count follows a letter and is 1 or more, as in R2; tile numbers need the labels notation"
    )]
    StrayCount,
}

fn noun(cells: usize) -> &'static str {
    if cells == 1 { "cell" } else { "cells" }
}

fn name(tile: u32, alphabet: Alphabet) -> impl fmt::Display {
    Printed(move |f: &mut fmt::Formatter<'_>| match tile {
        0 => f.write_str("the blank"),
        _ => write!(f, "tile {}", alphabet.label(tile)),
    })
}

/// Bytes that are not a sound table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TableError {
    /// They do not start as a table does.
    #[error("it is not a slidebase table")]
    NotATable,
    /// A later slidebase wrote them.
    #[error("it has format version {found}, and this slidebase reads up to version {VERSION}")]
    #[non_exhaustive]
    Version {
        /// The version that the table states.
        found: u32,
    },
    /// They are cut short, or go on past the table's end.
    #[error("it has {found} bytes where it needs {expected}")]
    #[non_exhaustive]
    Length {
        /// The length that the table needs.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// The header fails its checksum, or describes no possible table.
    #[error("its header is damaged")]
    Header,
    /// A block of entries fails its checksum.
    #[error("block {block} fails its checksum")]
    #[non_exhaustive]
    Checksum {
        /// The block, counted from 0.
        block: u32,
    },
    /// The xz stream around the table is damaged, or unpacks past the table's end.
    #[error("its xz stream is damaged, or does not hold exactly one table")]
    Compression,
    /// A file in the table directory holds another table than its name says.
    #[error("it holds another table than its name says")]
    Misnamed,
    /// The checksums are right, but the entries are not.
    #[error("its entries are wrong, although its checksums are right")]
    Entries,
}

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
    /// The caller stopped the search.
    #[error("stopped before the search was done")]
    Stopped,
}

impl From<TableError> for QueryError {
    fn from(fault: TableError) -> Self {
        Self::Table(fault)
    }
}
