//! Reading a text that is one board, or one goal.

use core::str::FromStr;

use super::{
    grouper::{Event, Expected, Grouper},
    label::Role,
    scanner::Scanner,
};
use crate::{
    Board, Goal, Grid, InputError, Size,
    puzzle::{Cause, Sorting, TileSet, Tiles, by_name},
};

/// Reads a text that holds exactly one board. Words may label a grid, and nothing else.
pub fn read_one(text: &str, expected: Expected) -> Result<Tiles, InputError> {
    let (mut outcome, mut has_words) = (None, false);
    let emit = &mut |event| {
        has_words |= matches!(event, Event::Title { .. });
        outcome = match (outcome, event) {
            (Some(Err(_)), _) | (_, Event::Title { .. }) => outcome,
            (_, Event::Fault { error, .. } | Event::Board { tiles: Err(error), .. }) => {
                Some(Err(error))
            }
            (Some(Ok(_)), Event::Board { .. }) => Some(Err(Cause::SeveralBoards.into())),
            (None, Event::Board { role: Role::Plain, .. }) if has_words => {
                Some(Err(Cause::NoBoard.into()))
            }
            (None, Event::Board { tiles, .. }) => Some(tiles),
        }
    };
    let mut grouper = Grouper::new(expected);
    Scanner::default().scan(text, true, &mut |line, piece| grouper.take(line, piece, emit));
    grouper.finish(emit);
    outcome.unwrap_or(Err(Cause::NoBoard.into()))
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
        let is_word = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        let named =
            by_name(text, names).or_else(|| by_name(text, Sorting::NAMES).map(Self::sorted));
        let read = |tile_set| read_one(text, Expected { size: None, tile_set }).map(Self::given);
        match named.map_or_else(|| read(TileSet::Distinct), Ok) {
            Err(_) if is_word => Err(Cause::NotAGoal.into()),
            Err(_) => read(TileSet::Goal),
            goal => goal,
        }
    }
}
