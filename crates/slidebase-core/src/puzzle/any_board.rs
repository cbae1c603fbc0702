//! One trait for the two forms of a board.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;
use core::fmt::Display;

use super::{board::Board, grid::Grid, size::Size};

/// A [`Board`] or a [`Grid`], for calls that take either. No other type can implement it.
pub trait AnyBoard: Copy + Into<Grid> + Display + Send + Sync + Sealed {
    /// Its rows and columns.
    fn size(&self) -> Size;

    /// The boards as they are, if they are packed.
    #[doc(hidden)]
    fn packed(boards: &[Self]) -> Option<&[Board]>;

    /// The boards, packed if they are not yet.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn pack(boards: &[Self]) -> Result<Cow<'_, [Board]>, super::error::InputError> {
        match Self::packed(boards) {
            Some(packed) => Ok(Cow::Borrowed(packed)),
            None => boards.iter().map(|&board| Board::try_from(board.into())).collect(),
        }
    }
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
    fn packed(boards: &[Self]) -> Option<&[Board]> {
        Some(boards)
    }
}

impl AnyBoard for Grid {
    #[inline]
    fn size(&self) -> Size {
        Grid::size(self)
    }

    #[inline]
    fn packed(_: &[Self]) -> Option<&[Board]> {
        None
    }
}
