//! Boards whose quick bounds both lie in a range.
//!
//! Candidates are picked by their bound with no table, which costs far less than a path. Each that
//! misses the range moves the window that the next is picked from.

use std::ops::RangeInclusive;

use slidebase_core::puzzle::Puzzle;

use super::{random::Random, walk::walk_to_bound};
use crate::{Error, Grid, Quick, refusal::NoScramble, search::Tableless};

/// Candidates that are solved before a range is given up.
const MOST_TRIES: usize = 60;
/// The first tries take a shuffled board, which is the fairest. The others take the end of a walk,
/// whose bounds are closer together.
const SHUFFLED_TRIES: usize = 3;
/// Shuffles that are looked at for such a try.
const MOST_SHUFFLES: usize = 2000;
/// A table's bound is up to about an eighth higher than that with no table.
const TABLE_GAIN_DIVISOR: usize = 8;
/// Walks aim at the lower half of the window, cut to this many times the least distance.
const WIDEST_WINDOW: usize = 3;
/// A miss moves the window by its size over these, since one candidate says little about the next. A
/// path varies more than a bound does.
const NEAR_MISS_DIVISOR: usize = 2;
const FAR_MISS_DIVISOR: usize = 4;

/// A random board that is no nearer than the range by its bound, and no farther by its path. Its
/// distance comes with it, if that is proved.
pub fn level(
    quick: &Quick,
    puzzle: &Puzzle,
    distances: &RangeInclusive<u32>,
    random: &mut Random,
) -> Result<(Grid, Option<u32>), Error> {
    let least = *distances.start() as usize;
    let most = *distances.end() as usize;
    let heuristic = Tableless::new(puzzle);
    let mut lowest = least - least / TABLE_GAIN_DIVISOR;
    let mut highest = most;
    for attempt in 0..MOST_TRIES {
        let aim = lowest + random.below((highest - lowest).min(WIDEST_WINDOW * least) / 2 + 1);
        let mut shuffled = None;
        if attempt < SHUFFLED_TRIES {
            shuffled = shuffle_within(lowest..=highest, puzzle, &heuristic, random)?;
        }
        let board = shuffled.unwrap_or_else(|| walk_to_bound(puzzle, &heuristic, aim, random));
        let Some(path) = quick.solve(board)? else { continue };
        let bound = heuristic.rough_bound(&board);
        let too_near_by = least.saturating_sub(path.at_least());
        let too_far_by = path.len().saturating_sub(most);
        match (too_near_by, too_far_by) {
            (0, 0) => return Ok((board, path.is_shortest().then_some(path.len() as u32))),
            (_, 0) => lowest = bound + too_near_by.div_ceil(NEAR_MISS_DIVISOR),
            (0, _) => highest = bound.saturating_sub(too_far_by.div_ceil(FAR_MISS_DIVISOR)).max(1),
            _ => {}
        }
        if lowest > highest {
            std::mem::swap(&mut lowest, &mut highest);
        }
    }
    Err(NoScramble::NoLevel { size: puzzle.size(), least, most }.into())
}

/// A uniform board whose bound lies in a window, unless those are rare.
fn shuffle_within(
    window: RangeInclusive<usize>,
    puzzle: &Puzzle,
    heuristic: &Tableless,
    random: &mut Random,
) -> Result<Option<Grid>, Error> {
    for _ in 0..MOST_SHUFFLES {
        let board = random.board(puzzle, true)?;
        if window.contains(&heuristic.rough_bound(&board)) {
            return Ok(Some(board));
        }
    }
    Ok(None)
}
