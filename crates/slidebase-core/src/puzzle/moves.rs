//! Directions, moves, and what counts as one move.

use core::{
    fmt::{self, Write},
    iter,
    str::FromStr,
};

use super::error::{Cause, InputError};
use crate::limits::MAX_SIDE;

/// Where the blank goes. The order is alphabetical, as in `d < l < r < u`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// The blank goes down, so a tile goes up.
    Down,
    /// The blank goes left, so a tile goes right.
    Left,
    /// The blank goes right, so a tile goes left.
    Right,
    /// The blank goes up, so a tile goes down.
    Up,
}

impl Direction {
    /// All four, in alphabetical order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The direction that undoes this one, which is also where the tile goes.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(3 - self as u8)
    }

    /// `d`, `l`, `r` or `u`.
    #[inline]
    pub const fn letter(self) -> char {
        b"dlru"[self as usize] as char
    }

    /// The direction in the two low bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Down,
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Up,
        }
    }
}

/// One move: the blank goes some cells in one direction. In [`Metric::Stm`] that is always one cell.
///
/// It prints as one letter a cell, such as `ll`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub(crate) direction: Direction,
    pub(crate) tiles: u8,
}

impl Move {
    /// A move of 1 to 15 tiles.
    #[doc(hidden)]
    pub const fn new(direction: Direction, tiles: usize) -> Self {
        Self { direction, tiles: tiles as u8 }
    }

    /// Where the blank goes.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// How many tiles slide.
    pub const fn tiles(self) -> usize {
        self.tiles as usize
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Self { direction, tiles: 1 }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for _ in 0..self.tiles {
            f.write_char(self.direction.letter())?;
        }
        Ok(())
    }
}

/// What counts as one move. It parses from, and prints as, `stm` or `mtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Single-tile moves: one tile, one move.
    #[default]
    Stm,
    /// Multi-tile moves: sliding part of a row or column is one move.
    Mtm,
}

impl Metric {
    /// The most tiles that one move can slide, on any board.
    #[doc(hidden)]
    pub const fn reach(self) -> u8 {
        match self {
            Self::Stm => 1,
            Self::Mtm => MAX_SIDE as u8 - 1,
        }
    }
}

impl FromStr for Metric {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name(text, [("stm", Self::Stm), ("mtm", Self::Mtm)]).ok_or(Cause::NotAMetric.into())
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stm => "stm",
            Self::Mtm => "mtm",
        })
    }
}

/// The moves that these steps make in a metric.
pub fn moves_of(
    steps: impl Iterator<Item = Direction> + Clone,
    metric: Metric,
) -> impl Iterator<Item = Move> + Clone {
    let mut steps = steps.peekable();
    iter::from_fn(move || {
        let mut next = Move::from(steps.next()?);
        while next.tiles < metric.reach() && steps.peek() == Some(&next.direction) {
            steps.next();
            next.tiles += 1;
        }
        Some(next)
    })
}

/// The value that `text` names, in either case.
pub(crate) fn by_name<T, const N: usize>(text: &str, names: [(&str, T); N]) -> Option<T> {
    let (_, value) = names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))?;
    Some(value)
}
