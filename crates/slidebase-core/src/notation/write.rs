//! Writing moves in each notation.

use core::{
    fmt::{self, Write},
    iter,
};

use super::style::Notation;
use crate::{AnyBoard, Board, Direction, Grid, Metric, Move, Path, puzzle::moves_of};

/// A direction as `Notation::Words` writes it.
pub(super) fn word(direction: Direction) -> &'static str {
    ["down", "left", "right", "up"][direction as usize]
}

impl Path {
    /// The path in a notation. `start` is the board that it solves, which has the labels.
    pub fn spell(&self, start: Board, notation: Notation) -> impl fmt::Display + use<> {
        spell(self.steps(), self.metric(), start, notation)
    }
}

#[cfg(feature = "alloc")]
impl crate::Solution {
    /// The path in a notation. `start` is the board that it solves, which has the labels.
    pub fn spell(&self, start: impl AnyBoard, notation: Notation) -> impl fmt::Display {
        spell(self.steps(), self.metric(), start, notation)
    }
}

impl Move {
    /// The move in a notation. `start` is the board that it is made on, which has the labels.
    pub fn spell(self, start: impl AnyBoard, notation: Notation) -> impl fmt::Display {
        Spelt { moves: iter::once(self), start, notation }
    }
}

pub(super) fn spell(
    steps: impl Iterator<Item = Direction> + Clone,
    metric: Metric,
    start: impl AnyBoard,
    notation: Notation,
) -> impl fmt::Display {
    // Repeat counts join a run of steps in either metric.
    let metric = if notation == Notation::Tile { Metric::Mtm } else { metric };
    Spelt { moves: moves_of(steps, metric), start, notation }
}

struct Spelt<M, B> {
    moves: M,
    start: B,
    notation: Notation,
}

impl<M: Iterator<Item = Move> + Clone, B: AnyBoard> fmt::Display for Spelt<M, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut moves = self.moves.clone();
        match &self.notation {
            Notation::Blank => moves.try_for_each(|next| write!(f, "{next}")),
            Notation::Tile => write_tile_moves(f, moves),
            Notation::Words => write_steps(f, moves, " ", word),
            Notation::Letters(letters) => {
                let between = if letters.need_spaces() { " " } else { "" };
                write_steps(f, moves, between, |direction| letters.symbol(direction))
            }
            Notation::Boards => write_boards(f, moves, self.start.into()),
            Notation::Labels => write_labels(f, moves, self.start.into()),
        }
    }
}

fn write_tile_moves(f: &mut fmt::Formatter<'_>, moves: impl Iterator<Item = Move>) -> fmt::Result {
    for Move { direction, tiles } in moves {
        f.write_char(direction.opposite().letter().to_ascii_uppercase())?;
        if tiles > 1 {
            write!(f, "{tiles}")?;
        }
    }
    Ok(())
}

fn write_steps<'a>(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
    between: &str,
    name: impl Fn(Direction) -> &'a str,
) -> fmt::Result {
    let mut separator = "";
    for Move { direction, tiles } in moves {
        for _ in 0..tiles {
            write!(f, "{separator}{}", name(direction))?;
            separator = between;
        }
    }
    Ok(())
}

fn write_boards(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
    mut board: Grid,
) -> fmt::Result {
    let mut separator = "";
    for slide in moves {
        let Some(next) = board.slide(slide) else { return f.write_char('?') };
        write!(f, "{separator}{next}")?;
        separator = ", ";
        board = next;
    }
    Ok(())
}

fn write_labels(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
    mut board: Grid,
) -> fmt::Result {
    for (index, Move { direction, tiles }) in moves.enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        let mut farthest = 0;
        for _ in 0..tiles {
            // A path spelt from the wrong board may leave it. That is no reason to panic in `to_string`.
            let Some(slid) = board.step(direction) else { return f.write_char('?') };
            farthest = slid;
        }
        write!(f, "{}", board.alphabet.label(farthest.into()))?;
    }
    Ok(())
}
