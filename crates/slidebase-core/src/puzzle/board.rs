//! A board of up to 16 cells, with a nibble for each cell.

use core::{fmt, hash};

use super::{
    alphabet::Alphabet,
    error::InputError,
    grid::{Grid, write_rows},
    moves::{Direction, Move},
    parity,
    size::Size,
};
use crate::limits::MAX_PACKED_CELLS;

/// A board of up to 16 cells, packed into a word. Tiles are numbered from 1, and 0 is the blank.
/// [`Grid`] holds any size.
///
/// A board is checked when it is made, and is a small `Copy` value from then on. It prints as
/// `1 2 3/4 5 6/7 8 0`, and parses from every form that the command line reads.
///
/// ```
/// # use slidebase_core as slidebase;
/// use slidebase::{Board, Direction};
///
/// let board: Board = "[[1, 2, 3], [4, None, 5]]".parse()?;
/// assert_eq!(board, "ABCD*E".parse()?);
/// assert_eq!(board.slide(Direction::Right).unwrap().to_string(), "1 2 3/4 5 0");
/// # Ok::<(), slidebase::InputError>(())
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Board {
    /// One nibble a cell, in reading order from the lowest.
    pub(crate) cells: u64,
    size: Size,
    blank: u8,
    /// How its text spelt the tiles. Equality ignores it.
    pub(crate) alphabet: Alphabet,
}

impl Board {
    /// The board with these tiles, row by row.
    #[inline]
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, InputError> {
        match Self::checked(size, tiles) {
            Some(board) => Ok(board),
            // The slower way finds out what is wrong.
            None => Grid::new(size, tiles)?.try_into(),
        }
    }

    /// As [`Board::new`], but faster in a tight loop, since it does not say what is wrong.
    #[inline]
    pub fn checked(size: Size, tiles: &[u8]) -> Option<Self> {
        if tiles.len() != size.cells() || tiles.len() > MAX_PACKED_CELLS {
            return None;
        }
        let mut cells = 0;
        let mut seen = 0_u32;
        for &tile in tiles.iter().rev() {
            cells = cells << 4 | u64::from(tile);
            seen |= 1 << tile.min(31);
        }
        let has_every_tile = seen == (1 << size.cells()) - 1;
        has_every_tile.then(|| Self::trusted(size, cells))
    }

    /// A board from nibbles that are known to be a permutation.
    #[inline]
    pub(crate) fn trusted(size: Size, cells: u64) -> Self {
        // Take one from every nibble. The blank's, the lowest zero, is the first to gain a top bit.
        const ONES: u64 = 0x1111_1111_1111_1111;
        let gained_top_bits = cells.wrapping_sub(ONES) & !cells & (ONES << 3);
        let blank = gained_top_bits.trailing_zeros() / 4;
        Self { cells, size, blank: blank as u8, alphabet: Alphabet::Numbers }
    }

    /// The board with `tile_at(cell)` in each cell, which must be a permutation.
    pub(crate) fn from_fn(size: Size, tile_at: impl Fn(usize) -> u8) -> Self {
        let nibbles = (0..size.cells()).map(|cell| u64::from(tile_at(cell)) << (4 * cell));
        Self::trusted(size, nibbles.sum())
    }

    /// Its rows and columns.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The blank's cell, counted from 0 in reading order.
    #[inline]
    pub const fn blank(self) -> usize {
        // The remainder changes nothing, but spares callers a bounds check.
        self.blank as usize % 16
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(self) -> impl ExactSizeIterator<Item = u8> + DoubleEndedIterator + Clone {
        (0..self.size.cells()).map(move |cell| self.tile(cell))
    }

    #[inline]
    pub(crate) const fn tile(self, cell: usize) -> u8 {
        (self.cells >> (4 * cell)) as u8 & 15
    }

    /// The board after a [`Move`], or after one step in a [`Direction`]. `None` if the blank would
    /// leave the board.
    #[must_use]
    pub fn slide(self, step: impl Into<Move>) -> Option<Self> {
        let Move { direction, tiles } = step.into();
        (0..tiles).try_fold(self, |board, _| board.step(direction))
    }

    fn step(self, direction: Direction) -> Option<Self> {
        let from = self.size.neighbour(self.blank(), direction)?;
        let tile = u64::from(self.tile(from));
        let cells = self.cells ^ tile << (4 * from) ^ tile << (4 * self.blank);
        Some(Self { cells, blank: from as u8, ..self })
    }

    /// Whether any moves lead from here to `goal`. This needs no table. Boards of different sizes
    /// never reach each other.
    pub fn can_reach(self, goal: Self) -> bool {
        self.size == goal.size && self.parity() == goal.parity()
    }

    #[inline]
    fn parity(self) -> usize {
        parity::of::<1>(self.size, self.blank(), self.tiles())
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        let mut grid = Self::from_fn(board.size, |cell| board.tile(cell));
        grid.alphabet = board.alphabet;
        grid
    }
}

impl TryFrom<Grid> for Board {
    type Error = InputError;

    /// Fails above 16 cells, and for identical tiles.
    fn try_from(grid: Grid) -> Result<Self, InputError> {
        grid.refuse_identical_tiles()?;
        let board = Self::from_fn(grid.size().packed()?, |cell| grid.cells[cell]);
        Ok(Self { alphabet: grid.alphabet, ..board })
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells && self.size == other.size
    }
}

impl hash::Hash for Board {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.cells, self.size).hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, self.tiles().map(|tile| self.alphabet.number(tile)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
