//! A hint, from one shortest path and a round for each other move.

use super::steps::Steps;
use crate::{Direction, Grid, Hint, Metric, Move};

/// Every first move of a shortest path from `board`, which `shortest` is one of. If that `is_first`
/// in the alphabet, no earlier direction is tried.
///
/// `has_path(board, length)` says whether a board that has no shorter path has one of that length.
pub fn best_moves<E>(
    board: &Grid,
    shortest: &Steps,
    is_first: bool,
    metric: Metric,
    mut has_path: impl FnMut(&Grid, usize) -> Result<bool, E>,
) -> Result<Hint, E> {
    let mut moves = shortest.moves(metric);
    let Some(first) = moves.next() else { return Ok(Hint::new(0)) };
    let left = moves.count();
    let mut hint = Hint::new(left as u32 + 1);
    for direction in Direction::ALL {
        if is_first && direction < first.direction() {
            continue;
        }
        for tiles in 1..=metric.reach() {
            let slide = Move::new(direction, tiles.into());
            let Some(next) = board.slide(slide) else { break };
            hint.add_if(slide == first || has_path(&next, left)?, slide);
        }
    }
    Ok(hint)
}
