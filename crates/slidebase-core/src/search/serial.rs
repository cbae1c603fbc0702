use core::ops::ControlFlow;

use super::{
    by_pair::ByPair,
    deepen::Rounds,
    repeats::Repeats,
    round::{Round, least_stack},
    trail::LongTrail,
};
use crate::{Grid, TableError, limits::MAX_STEPS, patterns::Bounds};

/// Rounds on up to 16 cells that need no threads and no allocator.
pub(crate) struct Serial<'a>(pub Bounds<'a>);

/// Few enough for the stack of 256 KB that the manual promises.
const PARTS: usize = 8;
type Guide<'a> = ByPair<'a, 16, PARTS>;
type SmallRound<'a> = Round<'a, Guide<'a>, { MAX_STEPS / 32 }>;

impl Rounds for Serial<'_> {
    type Error = TableError;

    fn at_least(&mut self, board: &Grid) -> Result<usize, TableError> {
        self.0.at_least(board)
    }

    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, TableError> {
        let (guide, mut found) = (Guide::new(self.0), None);
        let round = SmallRound::new(&guide, Repeats::SIX_STEPS, length)?;
        let Some(root) = round.root(board)? else { return Ok(None) };
        round.explore(
            (&mut [root; least_stack(MAX_STEPS) + 128], 1),
            &mut 0,
            &|_| false,
            &mut |trail| {
                found = Some(*trail);
                ControlFlow::Break(())
            },
        )?;
        Ok(found)
    }
}
