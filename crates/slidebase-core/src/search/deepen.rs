//! The questions that rounds of growing length answer, about a solvable board.

use super::trail::LongTrail;
use crate::{Direction, Grid, Hint};

/// Runs rounds, with whatever tables and threads it has.
pub trait Rounds {
    /// Why it gave up.
    type Error;

    /// A lower bound, with the parity of every path from the board.
    fn at_least(&mut self, board: &Grid) -> Result<usize, Self::Error>;

    /// A path of `length` moves from a board that has none shorter: up to 16 cells the first in the
    /// alphabet, and above that the same on every run.
    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, Self::Error>;
}

/// A shortest path.
pub fn first_path<R: Rounds>(rounds: &mut R, board: &Grid) -> Result<LongTrail, R::Error> {
    let mut length = rounds.at_least(board)?;
    loop {
        if let Some(trail) = rounds.path_of(board, length)? {
            return Ok(trail);
        }
        length += 2;
    }
}

/// Every first move of a shortest path.
pub fn best_moves<R: Rounds>(rounds: &mut R, board: &Grid) -> Result<Hint, R::Error> {
    let path = first_path(rounds, board)?;
    let mut hint = Hint::new(path.depth() as u32);
    let Some(first) = path.steps().next() else { return Ok(hint) };
    // Where the path is the first in the alphabet, earlier directions have already failed.
    for direction in
        Direction::ALL.into_iter().filter(|&it| it >= first || !board.size().fits_board())
    {
        let Some(next) = board.slide(direction) else { continue };
        if direction == first || rounds.path_of(&next, path.depth() - 1)?.is_some() {
            hint.add(direction.into());
        }
    }
    Ok(hint)
}
