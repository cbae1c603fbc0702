//! Reading a text that is one board, or one goal.

use core::str::FromStr;

use super::{
    event::{Event, Expected},
    label::Role,
    reader::TextReader,
};
use crate::{
    Board, Goal, Grid, InputError, Size,
    limits::MAX_SIDE,
    puzzle::{Cause, Sorting, TileSet, Tiles, by_name},
};

/// Reads a text that holds exactly one board. Words may label a grid, and nothing else.
pub fn read_one(text: &str, expected: Expected) -> Result<Tiles, InputError> {
    let mut only = OnlyBoard::default();
    let outcome = only.read(text, expected);
    // A top row of 9 or 16 cells can be a board by itself. With more below it, it was only a row.
    if outcome.is_err()
        && expected.size.is_none()
        && let Some(top_row) = only.tiles
    {
        for size in (2..=MAX_SIDE).filter_map(|rows| Size::new(rows, top_row.count()).ok()) {
            let expected = Expected { size: Some(size), ..expected };
            if let Ok(tiles) = OnlyBoard::default().read(text, expected) {
                return Ok(tiles);
            }
        }
    }
    outcome
}

#[derive(Default)]
struct OnlyBoard {
    tiles: Option<Tiles>,
    has_title: bool,
}

impl OnlyBoard {
    fn read(&mut self, text: &str, expected: Expected) -> Result<Tiles, InputError> {
        let mut reader = TextReader::new(expected);
        for event in reader.read(text, true) {
            self.take(event)?;
        }
        for event in reader.finish() {
            self.take(event)?;
        }
        self.tiles.ok_or(Cause::NoBoard.into())
    }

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
            return Ok(tiles.goal());
        }
        let is_word = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        if is_word {
            return Err(Cause::NotAGoal.into());
        }
        read_one(text, Expected { size: None, tile_set: TileSet::Goal }).map(Tiles::goal)
    }
}
