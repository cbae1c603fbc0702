//! Boards whose quick bounds both lie in a range.

use std::ops::RangeInclusive;

use slidebase_core::search::LinearConflict;

use super::dice::Dice;
use crate::{Direction, Error, Grid, Quick};

/// Boards that are solved before a range is given up.
const MOST_TRIES: usize = 60;
/// Random boards that are looked at for each try. One costs far less than a path.
const MOST_GLANCES: usize = 2000;

/// A random board that is no nearer than the range by its bound, and no farther by its path.
pub fn level(
    quick: &Quick,
    goal: &Grid,
    distances: &RangeInclusive<u32>,
    dice: &mut Dice,
) -> Result<Grid, Error> {
    let (least, most) = (*distances.start() as usize, *distances.end() as usize);
    let lines = LinearConflict::new(goal);
    // The tableless bound to aim at. A table's is somewhat higher, and a path higher still.
    let (mut lowest, mut highest) = (least - least / 8, most);
    for tries in 0..MOST_TRIES {
        let aim = lowest + dice.below((highest - lowest).min(3 * least) / 2 + 1);
        let mut candidates = (0..MOST_GLANCES).map(|_| dice.board(goal, true));
        let in_reach = |board: &Grid| (lowest..=highest).contains(&lines.at_least(board));
        // A shuffled board is the fairest, but a walk's bounds are closer together.
        let shuffled = (tries < 3)
            .then(|| candidates.find(|board| board.as_ref().map_or(true, in_reach)))
            .flatten();
        let board = shuffled.unwrap_or_else(|| Ok(climb(&lines, aim, dice)))?;
        let (Some(path), reached) = (quick.solve(board)?, lines.at_least(&board)) else { continue };
        match (path.at_least() < least, path.len() > most) {
            (false, false) => return Ok(board),
            (true, false) => lowest = reached + (least - path.at_least()).div_ceil(2),
            (false, true) => {
                highest = reached.saturating_sub((path.len() - most).div_ceil(4)).max(1)
            }
            (true, true) => {}
        }
        (lowest, highest) = (lowest.min(highest), lowest.max(highest));
    }
    Err(Error::unsupported(format!(
        "found no {} board whose bounds both lie in {least}..{most}; try a wider or a nearer range",
        goal.size()
    )))
}

/// A walk from the goal that raises the bound wherever it can, until that is `aim` or seems unable to be.
pub fn climb(lines: &LinearConflict, aim: usize, dice: &mut Dice) -> Grid {
    let (mut board, mut bound, mut last) = (*lines.goal(), 0, None);
    let mut best = (0, board);
    for _ in 0..20 * aim.min(4096) {
        let steps = Direction::ALL.into_iter().filter(|&step| Some(step.opposite()) != last);
        let mut next: Vec<_> = steps
            .filter_map(|step| board.slide(step).map(|it| (lines.at_least(&it), step, it)))
            .collect();
        let is_rising = next.iter().any(|it| it.0 > bound) && dice.below(16) > 0;
        next.retain(|it| !is_rising || it.0 > bound);
        let (raised, step, after) = next[dice.below(next.len())];
        (bound, last, board) = (raised, Some(step), after);
        best = if bound > best.0 { (bound, board) } else { best };
        if bound >= aim {
            break;
        }
    }
    best.1
}
