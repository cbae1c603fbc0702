use core::{fmt, hash, str::FromStr};

use crate::{Alphabet, Direction, InputError, Move, Size, error::Cause, text};

/// An arrangement of tiles. Tiles are numbered from 1, and 0 is the blank.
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
        raw::checked(size, tiles).ok_or_else(|| diagnose(size, tiles).into())
    }

    /// Reads a board as [`str::parse`] does. With a `size`, a flat list of tiles takes that size,
    /// and rows must agree with it.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, InputError> {
        text::read_one(text, size)?.board()
    }

    /// A board from nibbles that are known to be a permutation.
    #[inline]
    pub(crate) fn trusted(size: Size, cells: u64) -> Self {
        // The lowest zero nibble is the first to borrow.
        const ONES: u64 = 0x1111_1111_1111_1111;
        let blank = (cells.wrapping_sub(ONES) & !cells & (ONES << 3)).trailing_zeros() / 4;
        Self { cells, size, blank: blank as u8, alphabet: Alphabet::Numbers }
    }

    /// The board with `tile_at(cell)` in each cell, which must be a permutation.
    pub(crate) fn from_fn(size: Size, mut tile_at: impl FnMut(usize) -> u8) -> Self {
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
        self.size == goal.size && self.half() == goal.half()
    }

    /// Which half of all boards this one is in. A vertical move changes the blank's row and passes
    /// `width - 1` tiles, so no move changes this.
    fn half(self) -> usize {
        let (mut smaller_seen, mut inversions) = (0_u64, 0);
        for tile in self.tiles().rev().filter(|&tile| tile != 0) {
            inversions += (smaller_seen >> tile) as usize & 1;
            smaller_seen ^= !1 << tile;
        }
        let width = self.size.columns();
        (inversions + (width - 1) * (self.blank() / width)) % 2
    }

    /// The board in the other half that differs only by swapping tiles 1 and 2.
    pub(crate) fn twin(self) -> Self {
        Self::from_fn(self.size, |cell| match self.tile(cell) {
            tile @ (1 | 2) => 3 - tile,
            tile => tile,
        })
    }
}

/// Why these tiles are not a board.
#[cold]
fn diagnose(size: Size, tiles: &[u8]) -> Cause {
    if tiles.len() != size.cells() {
        return Cause::CellCount { cells: tiles.len(), size };
    }
    text::misfit(tiles.iter().map(|&tile| tile.into()), Alphabet::Numbers)
}

/// Access to a board's inner form, for the other slidebase crates.
pub mod raw {
    use super::{Alphabet, Board, Size};

    /// The board with these nibbles, which the caller has found to be a permutation.
    #[inline]
    pub fn board(size: Size, cells: u64, alphabet: Alphabet) -> Board {
        Board { alphabet, ..Board::trusted(size, cells) }
    }

    /// `Board::new` without its error, whose size slows a tight loop.
    #[inline]
    pub fn checked(size: Size, tiles: &[u8]) -> Option<Board> {
        let (mut cells, mut seen) = (0, 0_u32);
        for &tile in tiles.iter().rev() {
            cells = cells << 4 | u64::from(tile);
            seen |= 1 << tile.min(31);
        }
        (tiles.len() == size.cells() && seen == (1 << size.cells()) - 1)
            .then(|| Board::trusted(size, cells))
    }

    /// How the board's text spelt its tiles.
    pub fn alphabet(board: Board) -> Alphabet {
        board.alphabet
    }

    /// The board with tiles 1 and 2 swapped, which is solvable exactly when this one is not.
    pub fn twin(board: Board) -> Board {
        board.twin()
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.cells, self.size) == (other.cells, other.size)
    }
}

impl hash::Hash for Board {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.cells, self.size).hash(state);
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles().enumerate() {
            if cell > 0 {
                f.write_str(if cell.is_multiple_of(self.size.columns()) { "/" } else { " " })?;
            }
            write!(f, "{tile}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
