//! Random packed boards.

use std::ops::RangeInclusive;

use super::shuffles::{Shuffles, Wanted};
use crate::{Board, Error, Solver, Tablebase};

/// An endless stream of random packed boards: those that [`Tablebase::shuffles`] gives for the seed.
///
/// ```
/// use slidebase::{Scrambles, Solver};
///
/// let solver = Solver::open("123456780".parse()?)?;
/// for board in Scrambles::at_distance(&solver, 20..=25, 7)?.take(3) {
///     assert!(matches!(solver.distance(board?)?, Some(20..=25)));
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambles(Shuffles);

impl Scrambles {
    /// Boards that can reach `goal`, other than itself, each equally likely. This needs no table.
    pub fn solvable(goal: Board, seed: u64) -> Self {
        Self(Shuffles::of_half(goal.into(), true, seed))
    }

    /// Boards that cannot reach `goal`, each equally likely. This needs no table.
    pub fn unsolvable(goal: Board, seed: u64) -> Self {
        Self(Shuffles::of_half(goal.into(), false, seed))
    }

    /// Boards at these distances from the solver's goal, other than the goal.
    ///
    /// Up to 12 cells each is equally likely. Above that the distance is exact but the choice is not
    /// uniform, and the range cannot start above 60.
    pub fn at_distance(
        solver: &Solver,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        Tablebase::from(solver).shuffles(Wanted::Distance(distances), seed).map(Self)
    }
}

impl Iterator for Scrambles {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.and_then(|board| Ok(board.try_into()?)))
    }
}
