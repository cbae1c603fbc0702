//! Reading a text that is one board, or one goal.

use core::str::FromStr;

use super::{
    event::{Event, Expected},
    label::Role,
    reader::TextReader,
};
use crate::{
    Board, Goal, Grid, InputError, Size,
    puzzle::{Cause, Sorting, TileSet, Tiles, by_name},
};

/// Reads a text that holds exactly one board. Words may label a grid, and nothing else.
pub fn read_one(text: &str, expected: Expected) -> Result<Tiles, InputError> {
    let mut reader = TextReader::new(expected);
    let mut only = OnlyBoard::default();
    for event in reader.read(text, true) {
        only.take(event)?;
    }
    for event in reader.finish() {
        only.take(event)?;
    }
    only.tiles.ok_or(Cause::NoBoard.into())
}

#[derive(Default)]
struct OnlyBoard {
    tiles: Option<Tiles>,
    has_title: bool,
}

impl OnlyBoard {
    fn take(&mut self, event: Event) -> Result<(), InputError> {
        match event {
            Event::Title { .. } => self.has_title = true,
            Event::Fault { error, .. } | Event::BadItems { error, .. } => return Err(error),
            Event::Board { role, tiles, .. } => {
                let tiles = tiles?;
                if self.tiles.is_some() {
                    return Err(Cause::SeveralBoards.into());
                }
                if self.has_title && role == Role::Plain {
                    return Err(Cause::NoBoard.into());
                }
                self.tiles = Some(tiles);
            }
        }
        Ok(())
    }
}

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

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let names = [
            ("standard", Self::STANDARD),
            ("snail", Self::SNAIL),
            ("blank-first", Self::BLANK_FIRST),
        ];
        if let Some(goal) = by_name(text, names) {
            return Ok(goal);
        }
        if let Some(sorting) = by_name(text, Sorting::NAMES) {
            return Ok(Self::sorted(sorting));
        }
        // An ordinary board comes first, so that a lone `?` is its blank.
        if let Ok(tiles) = read_one(text, Expected::default()) {
            return Ok(Self::given(tiles));
        }
        let is_word = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        if is_word {
            return Err(Cause::NotAGoal.into());
        }
        read_one(text, Expected { size: None, tile_set: TileSet::Goal }).map(Self::given)
    }
}
