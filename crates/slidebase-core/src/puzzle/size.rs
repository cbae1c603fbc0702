//! The rows and columns of a board.

use core::{fmt, str::FromStr};

use super::{
    error::{Cause, InputError, Sides},
    moves::Direction,
};
use crate::limits::{MAX_CELLS, MAX_PACKED_CELLS, MAX_SIDE};

/// The shape of a board, rows first: `2x3` is two rows of three.
///
/// ```
/// # use slidebase_core as slidebase;
/// let size: slidebase::Size = "3x4".parse()?;
/// assert_eq!((size.rows(), size.columns(), size.cells()), (3, 4, 12));
/// # Ok::<(), slidebase::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
// The alignment lets two sizes be compared as one word.
#[repr(align(2))]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// A size whose sides are each from 2 to 16.
    pub fn new(rows: usize, columns: usize) -> Result<Self, InputError> {
        if rows.min(columns) < 2 {
            Err(Cause::TooThin(Sides(rows, columns)).into())
        } else if rows.max(columns) > MAX_SIDE {
            Err(Cause::TooLarge(Sides(rows, columns)).into())
        } else {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        }
    }

    /// The size that a flat list of this many cells has when nothing else shows one.
    pub(crate) fn usual(cells: usize) -> Result<Self, InputError> {
        if cells > MAX_CELLS {
            return Err(Cause::TooManyCells { cells }.into());
        }
        if cells == 6 {
            return Self::new(2, 3);
        }
        let side = cells.isqrt();
        if side >= 2 && side * side == cells {
            return Self::new(side, side);
        }
        let fits = |rows| cells.is_multiple_of(rows) && Self::new(rows, cells / rows).is_ok();
        if (2..=MAX_SIDE).any(fits) {
            Err(Cause::SizeNeeded { cells }.into())
        } else {
            Err(Cause::NoSuchSize { cells }.into())
        }
    }

    /// Whether a [`Board`](crate::Board) can have this size, and not only a [`Grid`](crate::Grid).
    #[inline]
    pub const fn fits_board(self) -> bool {
        self.cells() <= MAX_PACKED_CELLS
    }

    /// The size, if a packed board can have it.
    #[inline]
    pub(crate) fn packed(self) -> Result<Self, InputError> {
        if !self.fits_board() {
            return Err(Cause::NotPacked(self.into()).into());
        }
        Ok(self)
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The same shape, held so that the shorter side is the width.
    pub(crate) fn upright(self) -> Self {
        Self { rows: self.rows.max(self.columns), columns: self.rows.min(self.columns) }
    }

    /// The size with rows and columns exchanged.
    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// The cell next to `cell`, unless that is off the board.
    #[doc(hidden)]
    #[inline]
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let width = self.columns();
        match direction {
            Direction::Down => Some(cell + width).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Direction::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(width)),
            Direction::Up => cell.checked_sub(width),
        }
    }

    /// The rows and columns between two cells.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let columns = self.columns();
        (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns)
    }

    /// A cell's colour on a chessboard, as 0 or 1. Every step of the blank changes it.
    pub(crate) fn colour(self, cell: usize) -> u8 {
        ((cell / self.columns() + cell % self.columns()) % 2) as u8
    }
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        Self(size.rows(), size.columns())
    }
}

impl FromStr for Size {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let side = |digits: &str| digits.trim().parse().map_err(|_| Cause::NotASize);
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(Cause::NotASize)?;
        Self::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
