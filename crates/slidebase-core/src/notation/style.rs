use core::str::FromStr;

use crate::{
    InputError,
    puzzle::{Cause, by_name},
};

/// How moves are written. Directions are read as letters, words or arrows in any of them but `labels`.
/// It parses from `blank`, `tile`, `labels` or `words`.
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
}

impl FromStr for Notation {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name(
            text,
            [
                ("blank", Self::Blank),
                ("tile", Self::Tile),
                ("labels", Self::Labels),
                ("words", Self::Words),
            ],
        )
        .ok_or(Cause::NotANotation.into())
    }
}
