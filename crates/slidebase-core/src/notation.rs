//! The ways to write moves and tiles.

use core::{
    fmt::{self, Write},
    iter,
    str::FromStr,
};

use crate::{Board, InputError, Metric, Move, Path, error::Cause, moves::by_name};

/// How moves are written. It parses from `blank`, `tile` or `labels`.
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
}

impl FromStr for Notation {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name(text, [("blank", Self::Blank), ("tile", Self::Tile), ("labels", Self::Labels)])
            .ok_or(Cause::NotANotation.into())
    }
}

/// How a board's text spelt its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// 1, 2, 3 and so on.
    Numbers,
    /// A, B, C and so on.
    UpperLetters,
    /// a, b, c and so on.
    LowerLetters,
    /// 1 to 9, then A to F.
    UpperHex,
    /// 1 to 9, then a to f.
    LowerHex,
}

impl Alphabet {
    /// The name of a tile.
    pub fn label(self, tile: u32) -> impl fmt::Display {
        let letter = match (self, tile) {
            (Self::UpperLetters, 1..=26) => Some(b'A' + (tile - 1) as u8),
            (Self::LowerLetters, 1..=26) => Some(b'a' + (tile - 1) as u8),
            (Self::UpperHex, 10..=35) => Some(b'A' + (tile - 10) as u8),
            (Self::LowerHex, 10..=35) => Some(b'a' + (tile - 10) as u8),
            _ => None,
        };
        Printed(move |f: &mut fmt::Formatter<'_>| match letter {
            Some(letter) => f.write_char(letter.into()),
            None => write!(f, "{tile}"),
        })
    }

    /// The tile that a letter names, if this alphabet has letters.
    pub(crate) fn tile(self, letter: u8) -> Option<u32> {
        let place = u32::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
        match self {
            Self::Numbers => None,
            Self::UpperLetters | Self::LowerLetters => Some(place + 1),
            Self::UpperHex | Self::LowerHex => Some(place + 10),
        }
    }
}

impl Path {
    /// The path in a notation. `start` is the board that it solves, which has the labels.
    pub fn spell(&self, start: Board, notation: Notation) -> impl fmt::Display + use<> {
        let moves = if notation == Notation::Tile {
            self.moves_in(Metric::Mtm)
        } else {
            self.moves_in(self.metric())
        };
        spell(moves, start, notation)
    }
}

impl Move {
    /// The move in a notation. `start` is the board that it is made on, which has the labels.
    pub fn spell(self, start: Board, notation: Notation) -> impl fmt::Display {
        spell(iter::once(self), start, notation)
    }
}

fn spell(
    moves: impl Iterator<Item = Move> + Clone,
    start: Board,
    notation: Notation,
) -> impl fmt::Display {
    Printed(move |f: &mut fmt::Formatter<'_>| match notation {
        Notation::Blank => moves.clone().try_for_each(|next| write!(f, "{next}")),
        Notation::Tile => moves.clone().try_for_each(|Move { direction, tiles }| {
            f.write_char(direction.opposite().letter().to_ascii_uppercase())?;
            if tiles > 1 { write!(f, "{tiles}") } else { Ok(()) }
        }),
        Notation::Labels => write_labels(f, moves.clone(), start),
    })
}

fn write_labels(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
    mut board: Board,
) -> fmt::Result {
    for (index, next) in moves.enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        // A path spelt from the wrong board may leave it. That is no reason to panic in `to_string`.
        let Some(after) = board.slide(next) else { return f.write_char('?') };
        write!(f, "{}", board.alphabet.label(board.tile(after.blank()).into()))?;
        board = after;
    }
    Ok(())
}

/// Displays by calling a closure.
pub(crate) struct Printed<F>(pub F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Printed<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}
