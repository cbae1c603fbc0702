//! One trait for the two forms of a board.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;
use core::fmt::Display;

#[cfg(feature = "alloc")]
use super::error::InputError;
use super::{board::Board, grid::Grid, size::Size};

/// A [`Board`] or a [`Grid`], for calls that take either. No other type can implement it.
pub trait AnyBoard: Copy + Into<Grid> + Display + Send + Sync + Sealed {
    /// Its rows and columns.
    fn size(&self) -> Size;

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

    #[cfg(feature = "alloc")]
    fn pack(boards: &[Self]) -> Result<Cow<'_, [Board]>, InputError> {
        boards.iter().map(|&board| Board::try_from(board)).collect()
    }
}
