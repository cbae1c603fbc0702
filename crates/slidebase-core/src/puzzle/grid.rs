//! A board of any size, with a byte for each cell.

use core::{fmt, hash};

use super::{
    alphabet::Alphabet,
    error::{Cause, InputError, Tile},
    moves::{Direction, Move},
    parity,
    size::Size,
};
use crate::limits::MAX_CELLS;

/// A board of any size, up to 16x16. Tiles are numbered from 1, and 0 is the blank.
///
/// It prints and parses as a [`Board`](crate::Board) does, which is the packed and faster form for
/// up to 16 cells. `From` and `TryFrom` convert between the two. Tiles repeat only in a board that was
/// read or shuffled for a [`Goal`](crate::Goal) whose tiles do.
///
/// ```
/// # use slidebase_core as slidebase;
/// use slidebase::{Direction, Goal, Grid};
///
/// let goal = Goal::STANDARD.grid("3x6".parse()?)?;
/// let board: Grid = "1 2 3 4 5 6/7 8 9 10 11 0/13 14 15 16 17 12".parse()?;
/// assert_eq!(board.slide(Direction::Down), Some(goal));
/// # Ok::<(), slidebase::InputError>(())
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Grid {
    /// Zero past the last cell.
    pub(crate) cells: [u8; MAX_CELLS],
    size: Size,
    blank: u8,
    /// How its text spelt the tiles. Equality ignores it.
    pub(crate) alphabet: Alphabet,
    /// Whether some tiles are identical, as only a goal with such tiles allows.
    pub(crate) has_identical_tiles: bool,
}

impl Grid {
    /// The board with these tiles, row by row.
    pub fn new(size: Size, tiles: &[u8]) -> Result<Self, InputError> {
        if tiles.len() != size.cells() {
            return Err(Cause::CellCount { cells: tiles.len(), size: size.into() }.into());
        }
        check_tiles(tiles.iter().map(|&tile| tile.into()), Alphabet::Numbers)?;
        Ok(Self::from_fn(size, |cell| tiles[cell]))
    }

    /// The board with `tile_at(cell)` in each cell, which must be a permutation.
    pub(crate) fn from_fn(size: Size, mut tile_at: impl FnMut(usize) -> u8) -> Self {
        let mut cells = [0; MAX_CELLS];
        let mut blank = 0;
        for (cell, tile) in cells[..size.cells()].iter_mut().enumerate() {
            *tile = tile_at(cell);
            if *tile == 0 {
                blank = cell as u8;
            }
        }
        Self { cells, size, blank, alphabet: Alphabet::Numbers, has_identical_tiles: false }
    }

    /// The tiles in order, with the blank last.
    pub(crate) fn in_order(size: Size) -> Self {
        Self::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)
    }

    /// The tiles as they are printed. They differ from [`Grid::tiles`] only on a board that was read or
    /// shuffled for a goal with a picture's own numbers, such as `1 2 3/4 0 6/7 8 9`.
    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.tiles().iter().map(|&tile| self.alphabet.number(tile))
    }

    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The blank's cell, counted from 0 in reading order.
    #[inline]
    pub const fn blank(&self) -> usize {
        self.blank as usize
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The board after a [`Move`], or after one step in a [`Direction`]. `None` if the blank would
    /// leave the board.
    #[must_use]
    pub fn slide(mut self, step: impl Into<Move>) -> Option<Self> {
        let Move { direction, tiles } = step.into();
        for _ in 0..tiles {
            self.step(direction)?;
        }
        Some(self)
    }

    /// Moves the blank one cell, and returns the tile that slid.
    #[inline]
    pub(crate) fn step(&mut self, direction: Direction) -> Option<u8> {
        let from = self.size.neighbour(self.blank(), direction)?;
        let tile = core::mem::take(&mut self.cells[from]);
        self.cells[usize::from(self.blank)] = tile;
        self.blank = from as u8;
        Some(tile)
    }

    /// Whether any moves lead from here to `goal`. This needs no table. Boards of different sizes
    /// never reach each other.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.size != goal.size {
            return false;
        }
        if self.has_identical_tiles || goal.has_identical_tiles {
            // Exchanging two identical tiles changes the parity, so only the tiles themselves matter.
            return self.tiles().iter().all(|&tile| self.copies_of(tile) == goal.copies_of(tile));
        }
        self.parity() == goal.parity()
    }

    fn parity(&self) -> usize {
        parity::of::<{ MAX_CELLS / 64 }>(self.size, self.blank(), self.tiles().iter().copied())
    }

    #[inline]
    pub(super) fn refuse_identical_tiles(&self) -> Result<(), InputError> {
        if self.has_identical_tiles { Err(Cause::Twins.into()) } else { Ok(()) }
    }

    /// How many cells hold this tile.
    pub(super) fn copies_of(&self, tile: u8) -> usize {
        self.tiles().iter().filter(|&&other| other == tile).count()
    }

    /// The board with the contents of two cells exchanged.
    pub(crate) fn with_swapped(&self, one: usize, other: usize) -> Self {
        let mut tiles = self.cells;
        tiles.swap(one, other);
        Self {
            has_identical_tiles: self.has_identical_tiles,
            ..Self::from_fn(self.size, |cell| tiles[cell])
        }
    }

    /// The board with the tile of `from(cell)` in each cell, which must be a permutation of the cells.
    pub(crate) fn rearranged(&self, from: impl Fn(usize) -> usize) -> Self {
        Self {
            alphabet: self.alphabet,
            has_identical_tiles: self.has_identical_tiles,
            ..Self::from_fn(self.size, |cell| self.cells[from(cell)])
        }
    }
}

/// Checks that up to 256 tiles are each of the numbers below their count, and says why if not.
pub(super) fn check_tiles(
    tiles: impl Iterator<Item = u32> + Clone,
    alphabet: Alphabet,
) -> Result<(), Cause> {
    let cells = tiles.clone().count();
    let copies = count_copies(tiles.clone());
    let Some(missing) = copies[..cells].iter().position(|&count| count == 0) else {
        return Ok(());
    };
    let missing = Tile(missing as u32, alphabet);
    let is_repeated = |&tile: &u32| copies.get(tile as usize).is_some_and(|&count| count > 1);
    if let Some(repeated) = tiles.clone().find(is_repeated) {
        return Err(Cause::Repeated { tile: Tile(repeated, alphabet), missing });
    }
    let largest = tiles.max().unwrap_or(0);
    Err(Cause::OutOfRange { tile: Tile(largest, alphabet), missing, cells })
}

/// How often each number that can be a tile comes.
#[inline]
pub(super) fn count_copies(tiles: impl Iterator<Item = u32>) -> [u16; MAX_CELLS] {
    let mut copies = [0; MAX_CELLS];
    for tile in tiles {
        if let Some(count) = copies.get_mut(tile as usize) {
            *count += 1;
        }
    }
    copies
}

/// Writes tiles as `1 2 3/4 5 0`.
pub(super) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    tiles: impl Iterator<Item = u8>,
) -> fmt::Result {
    for (cell, tile) in tiles.enumerate() {
        f.write_str(separator_before(size, cell))?;
        write!(f, "{tile}")?;
    }
    Ok(())
}

/// What a printed board has before a cell.
#[inline]
pub(super) fn separator_before(size: Size, cell: usize) -> &'static str {
    if cell == 0 {
        ""
    } else if cell.is_multiple_of(size.columns()) {
        "/"
    } else {
        " "
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.tiles() == other.tiles()
    }
}

impl hash::Hash for Grid {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.size, self.tiles()).hash(state);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, self.numbers())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
