use core::str::FromStr;

use super::letters::Letters;
use crate::{
    InputError,
    puzzle::{Cause, by_name},
};

/// How moves are written. `blank`, `tile` and `words` all read directions as letters, words or arrows.
///
/// It parses from `blank`, `tile`, `labels`, `words` or `boards`, and from such as `blank:w,s,a,d` or
/// `tile:0,1,2,3`, which give [symbols](Notation::with_letters) for up, down, left and right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Where the blank goes, one letter a cell, as contest judges write it: `uull`.
    #[default]
    Blank,
    /// Where the tiles go, with repeat counts, as speed solvers write it: `D2R2`.
    Tile,
    /// The tiles to slide, as the board spells them: `6,3,2,1`. A move of several tiles is named by
    /// the farthest.
    Labels,
    /// Where the blank goes, one word a cell: `up up left left`.
    Words,
    /// The boards along the path. The first may be left out, and is not written.
    Boards,
    /// A symbol of the user's for each cell that the blank crosses.
    Letters(Letters),
}

impl Notation {
    /// The same notation with other symbols for up, down, left and right, such as `w,s,a,d`.
    pub fn with_letters(self, symbols: &str) -> Result<Self, InputError> {
        let name_tiles = self.names_tiles().ok_or(Cause::LettersWithoutDirections)?;
        Ok(Self::Letters(Letters::parse(symbols, name_tiles)?))
    }

    /// Whether its directions are those of the tiles, and not of the blank, if it has directions.
    pub fn names_tiles(self) -> Option<bool> {
        match self {
            Self::Blank | Self::Words => Some(false),
            Self::Tile => Some(true),
            Self::Letters(letters) => Some(letters.name_tiles),
            Self::Labels | Self::Boards => None,
        }
    }

    /// The notation that takes each direction the other way, if it has directions.
    pub fn reversed(self) -> Option<Self> {
        if let Self::Letters(letters) = self {
            return Some(Self::Letters(letters.reversed()));
        }
        Some(if self.names_tiles()? { Self::Blank } else { Self::Tile })
    }
}

impl FromStr for Notation {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some((name, symbols)) = text.split_once(':') {
            return name.parse::<Self>()?.with_letters(symbols);
        }
        by_name(
            text,
            [
                ("blank", Self::Blank),
                ("tile", Self::Tile),
                ("labels", Self::Labels),
                ("words", Self::Words),
                ("boards", Self::Boards),
            ],
        )
        .ok_or(Cause::NotANotation.into())
    }
}
