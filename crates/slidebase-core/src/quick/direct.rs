//! Paths between boards that are known to be near each other.

use super::{beam::Outcome, halt::Halt, pass::Pass, walk::Walk};
use crate::{Direction, Grid};

impl Pass<'_> {
    /// A path of fewer moves than `shorter_than` between two different boards, if one beam finds it. Unlike
    /// [`Pass::run`], it gives up where that beam stalls.
    pub fn direct_path(
        &self,
        board: &Grid,
        goal: &Grid,
        shorter_than: usize,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        let walk = Walk::new(board, goal, self.metric);
        match self.search_whole_board(&walk, Some(shorter_than))? {
            Outcome::Finished(steps) => Ok(Some(steps)),
            Outcome::Stalled(_) | Outcome::TooLong => Ok(None),
        }
    }
}
