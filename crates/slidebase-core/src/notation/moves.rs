use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::iter;

use super::{
    read::{Written, read},
    style::Notation,
    write::spell,
};
use crate::{
    Direction, Grid, InputError, Metric, Move, Size,
    limits::MAX_WRITTEN_STEPS,
    puzzle::{Cause, moves_of},
};

/// Moves on their own, with no board, to be turned round, tidied or written another way.
///
/// ```
/// # use slidebase_core as slidebase;
/// use slidebase::{Metric, Moves, Notation};
///
/// let moves = Moves::parse("Up, Left, Right, Left, Left", Notation::Blank)?.simplified();
/// assert_eq!(moves.spell(Notation::Tile)?, "DR2");
/// assert_eq!((moves.count(Metric::Stm), moves.count(Metric::Mtm)), (3, 2));
/// assert_eq!(moves.inverted().spell(Notation::Words)?, "right right down");
/// # Ok::<(), slidebase::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(Vec<Direction>);

impl Moves {
    /// Reads up to a million steps, in any notation of directions.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, InputError> {
        let mut steps = Vec::new();
        for written in read(text, notation, None, Metric::Stm)? {
            match written {
                Written::Steps(direction, count)
                    if count as usize <= MAX_WRITTEN_STEPS - steps.len() =>
                {
                    steps.extend(iter::repeat_n(direction, count as usize));
                }
                _ => return Err(Cause::TooManyMoves.into()),
            }
        }
        Ok(Self(steps))
    }

    /// The blank's directions, one for each cell that it crosses.
    pub fn steps(&self) -> &[Direction] {
        &self.0
    }

    /// The number of moves in a metric.
    pub fn count(&self, metric: Metric) -> usize {
        match metric {
            Metric::Stm => self.steps().len(),
            Metric::Mtm => self.steps().chunk_by(|step, next| step == next).count(),
        }
    }

    /// The one move that these are, if they are one slide in one direction.
    pub fn single(&self) -> Result<Move, InputError> {
        let mut moves = moves_of(self.steps().iter().copied(), Metric::Mtm);
        match (moves.next(), moves.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(Cause::NotOneMove.into()),
        }
    }

    /// The moves that undo these.
    #[must_use]
    pub fn inverted(&self) -> Self {
        self.steps().iter().rev().map(|step| step.opposite()).collect()
    }

    /// The same moves on a board whose rows have become its columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let transposed = |step: &Direction| match step {
            Direction::Down => Direction::Right,
            Direction::Right => Direction::Down,
            Direction::Up => Direction::Left,
            Direction::Left => Direction::Up,
        };
        self.steps().iter().map(transposed).collect()
    }

    /// The same moves without those that undo each other.
    #[must_use]
    pub fn simplified(&self) -> Self {
        let mut kept: Vec<Direction> = Vec::new();
        for &step in self.steps() {
            if kept.last() == Some(&step.opposite()) {
                kept.pop();
            } else {
                kept.push(step);
            }
        }
        Self(kept)
    }

    /// The moves in any notation of directions.
    pub fn spell(&self, notation: Notation) -> Result<String, InputError> {
        // Directions do not depend on the board.
        let unused = Grid::from_fn(Size::new(2, 2)?, |cell| cell as u8);
        Ok(spell(self.steps().iter().copied(), Metric::Stm, unused, of_directions(notation)?)
            .to_string())
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

/// Labels and boards mean nothing without a board.
fn of_directions(notation: Notation) -> Result<Notation, Cause> {
    notation.names_tiles().map(|_| notation).ok_or(Cause::LabelsAlone)
}
