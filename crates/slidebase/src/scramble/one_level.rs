//! One board for one number of moves, at any size.

use super::{Wanted, random::Random, source::Source, stratum::Stratum};
use crate::{Error, Grid, Tablebase, planner::ways_to_a_level};

/// A board from [`Tablebase::level`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The board.
    pub board: Grid,
    /// Whether it is proved to need just those moves. If not, it is as for [`Wanted::About`].
    pub is_exact: bool,
}

impl Tablebase {
    /// A random board that is so many moves from the goal: exactly, where that is soon proved, and otherwise
    /// roughly.
    pub fn level(&self, moves: u32, seed: u64) -> Result<Level, Error> {
        let (first_ways, last_way) = ways_to_a_level(&self.puzzle()?, moves);
        for wanted in first_ways {
            match self.draw_level(wanted, seed) {
                Err(Error::Unsupported { .. }) => {}
                outcome => return outcome,
            }
        }
        self.draw_level(last_way, seed)
    }

    fn draw_level(&self, wanted: Wanted, seed: u64) -> Result<Level, Error> {
        let is_exact = !matches!(wanted, Wanted::About(..));
        let puzzle = self.puzzle()?;
        let source = Source::new(self, &puzzle, wanted)?;
        let (board, _) = Stratum::new(source, Random::new(seed), 1).next(self, &puzzle)?;
        Ok(Level { board, is_exact })
    }
}
