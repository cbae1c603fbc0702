//! Boards and goals from text. With an allocator, every form of `docs/reading.md` is read.

use core::str::FromStr;

#[cfg(not(feature = "alloc"))]
use super::printed::read_one;
use super::{
    board::Board,
    error::{Cause, InputError},
    goal::Goal,
    grid::Grid,
    moves::by_name,
    size::Size,
    sorting::Sorting,
    tiles::{Expected, TileSet, Tiles},
};
#[cfg(feature = "alloc")]
use crate::text::read_one;

impl Grid {
    /// Reads a board as [`str::parse`] does. With a `size`, a flat list of tiles takes that size,
    /// and rows must agree with it.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, InputError> {
        read_one(text, Expected { size, tile_set: TileSet::Distinct })?.grid()
    }
}

impl Board {
    /// As [`Grid::parse`], for up to 16 cells.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, InputError> {
        Grid::parse(text, size)?.try_into()
    }
}

impl FromStr for Grid {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text, None)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// The goals that are one board at every size, with their names.
    pub const NAMED_BOARDS: [(&str, Self); 3] =
        [("standard", Self::STANDARD), ("snail", Self::SNAIL), ("blank-first", Self::BLANK_FIRST)];

    pub(crate) fn named(text: &str) -> Option<Self> {
        by_name(text, Self::NAMED_BOARDS)
            .or_else(|| by_name(text, Sorting::NAMES).map(Self::sorted))
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(goal) = Self::named(text) {
            return Ok(goal);
        }
        // An ordinary board comes first, so that a lone `?` is its blank.
        if let Ok(tiles) = read_one(text, Expected::default()) {
            return Ok(tiles.goal());
        }
        let is_word = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        if is_word {
            return Err(Cause::NotAGoal.into());
        }
        read_one(text, Expected { size: None, tile_set: TileSet::Goal }).map(Tiles::goal)
    }
}
