//! The questions that rounds of growing length answer, about a solvable board.

use super::trail::LongTrail;
use crate::{Direction, Grid, Hint, Metric, Move, puzzle::moves_of};

/// Runs rounds, with whatever tables and threads it has.
pub trait Rounds {
    /// Why it gave up.
    type Error;

    /// What counts as a move.
    fn metric(&self) -> Metric {
        Metric::Stm
    }

    /// By how much the lengths of a board's paths differ at least.
    fn stride(&self) -> usize {
        2
    }

    /// A lower bound, a whole number of strides below the distance.
    fn at_least(&mut self, board: &Grid) -> Result<usize, Self::Error>;

    /// A path of `length` moves from a board that has none shorter: up to 16 cells the first in the
    /// alphabet, and above that the same on every run.
    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, Self::Error>;
}

/// A shortest path.
pub fn first_path<R: Rounds + ?Sized>(rounds: &mut R, board: &Grid) -> Result<LongTrail, R::Error> {
    let mut length = rounds.at_least(board)?;
    loop {
        if let Some(trail) = rounds.path_of(board, length)? {
            return Ok(trail);
        }
        length += rounds.stride();
    }
}

/// Every first move of a shortest path.
pub fn best_moves<R: Rounds + ?Sized>(rounds: &mut R, board: &Grid) -> Result<Hint, R::Error> {
    let path = first_path(rounds, board)?;
    let (metric, size) = (rounds.metric(), board.size());
    let mut moves = moves_of(path.steps(), metric);
    let (first, distance) = (moves.next(), moves.count());
    let mut hint = Hint::new((distance + first.iter().len()) as u32);
    let Some(first) = first else { return Ok(hint) };
    // Where the path is the first in the alphabet, earlier directions have already failed.
    for direction in
        Direction::ALL.into_iter().filter(|&it| it >= first.direction || !size.fits_board())
    {
        for slide in (1..=metric.reach()).map(|tiles| Move { direction, tiles }) {
            let Some(next) = board.slide(slide) else { break };
            if slide == first || rounds.path_of(&next, distance)?.is_some() {
                hint.add(slide);
            }
        }
    }
    Ok(hint)
}
