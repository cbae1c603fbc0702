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
    fn pack(boards: &[Self]) -> Result<alloc::borrow::Cow<'_, [Board]>, super::error::InputError> {
        let pack = || boards.iter().map(|&board| Board::try_from(board.into())).collect();
        Self::packed(boards).map_or_else(pack, |boards| Ok(boards.into()))
    }
}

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
