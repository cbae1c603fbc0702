//! One trait for the two forms of a board.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;
use core::fmt::Display;

#[cfg(feature = "alloc")]
use super::error::InputError;
use super::{board::Board, grid::Grid, moves::Direction, size::Size};

/// A [`Board`] or a [`Grid`], for calls that take either. No other type can implement it.
pub trait AnyBoard: Copy + Into<Grid> + Display + Send + Sync + Sealed {
    /// Its rows and columns.
    fn size(&self) -> Size;

    /// The blank's cell, counted from 0 in reading order.
    fn blank(&self) -> usize;

    /// The tiles, row by row.
    fn each_tile(&self) -> impl Iterator<Item = u8>;

    /// The board after one step of the blank, unless that leaves it.
    fn after_step(&self, direction: Direction) -> Option<Self>;

    /// Whether the blank can take a step in each of [`Direction::ALL`].
    #[inline]
    fn legal_steps(&self) -> [bool; 4] {
        Direction::ALL.map(|direction| self.size().neighbour(self.blank(), direction).is_some())
    }

    /// Some boards in their packed form, which is no copy if they have it already.
    #[cfg(feature = "alloc")]
    fn pack(boards: &[Self]) -> Result<Cow<'_, [Board]>, InputError>;
}

/// Other crates cannot name this, and so cannot implement [`AnyBoard`].
pub trait Sealed {}

impl Sealed for Board {}
impl Sealed for Grid {}

impl AnyBoard for Board {
    #[inline]
    fn size(&self) -> Size {
        Board::size(*self)
    }

    #[inline]
    fn blank(&self) -> usize {
        Board::blank(*self)
    }

    #[inline]
    fn each_tile(&self) -> impl Iterator<Item = u8> {
        self.tiles()
    }

    #[inline]
    fn after_step(&self, direction: Direction) -> Option<Self> {
        self.slide(direction)
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn pack(boards: &[Self]) -> Result<Cow<'_, [Board]>, InputError> {
        Ok(Cow::Borrowed(boards))
    }
}

impl AnyBoard for Grid {
    #[inline]
    fn size(&self) -> Size {
        Grid::size(self)
    }

    #[inline]
    fn blank(&self) -> usize {
        Grid::blank(self)
    }

    #[inline]
    fn each_tile(&self) -> impl Iterator<Item = u8> {
        self.tiles().iter().copied()
    }

    #[inline]
    fn after_step(&self, direction: Direction) -> Option<Self> {
        self.slide(direction)
    }

    #[cfg(feature = "alloc")]
    fn pack(boards: &[Self]) -> Result<Cow<'_, [Board]>, InputError> {
        boards.iter().map(|&board| Board::try_from(board)).collect()
    }
}
