//! Paths between boards that are known to be near each other.

use super::{
    beam::Outcome, halt::Halt, pass::Pass, remainder::Remainder,
    tile_table::is_too_narrow_to_repay, tuning::Tunings,
};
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
        let remainder = Remainder::new(board, goal, self.weights.metric);
        // Most of a tuning is read from a filled tile table. Going untuned made paths about 2% longer.
        let tunings =
            if is_too_narrow_to_repay(self.width) { &Tunings::NONE } else { self.tunings };
        let pass = Pass { tunings, ..*self };
        match pass.search_whole_board(&remainder, Some(shorter_than))? {
            Outcome::Finished(steps) => Ok(Some(steps)),
            Outcome::Stalled(_) | Outcome::TooLong => Ok(None),
        }
    }
}
