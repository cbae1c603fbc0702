//! Boards at an exact distance, where no table has every board.
//!
//! A random board is solved, and each board along its shortest path then has a known distance.

use std::ops::RangeInclusive;

use slidebase_core::puzzle::Puzzle;

use super::{random::Random, walk::walk_to_bound};
use crate::{Error, Grid, Tablebase, planner::Sampling, refusal::NoScramble, search::Tableless};

/// Boards that are solved before a distance is given up, however near the misses.
const MOST_BOARDS: usize = 1 << 16;
/// Above 25 cells a search gives up after about a second, and this many such boards end the scramble.
const MOST_TOO_HARD: usize = 8;

/// Distances spread like a bell curve with a short upper tail. This many standard deviations above the
/// mean, fewer than one board in several thousand is left.
const RARE_DEVIATIONS: f64 = 3.0;
/// A sample of n boards is given this over √n deviations more, since it may misjudge the curve.
const SAMPLE_MARGIN: f64 = 8.0;
const LEAST_SAMPLE: usize = 6;

/// A board in a range of distances, and its distance.
pub fn board_along_a_path(
    tablebase: &Tablebase,
    puzzle: &Puzzle,
    sampling: Sampling,
    distances: &RangeInclusive<u32>,
    random: &mut Random,
) -> Result<(Grid, u32), Error> {
    let tablebase = tablebase.with_shared_timeout();
    let least = *distances.start() as usize;
    let most = *distances.end() as usize;
    let mut too_near = Sample::default();
    let mut too_hard = 0;
    while too_hard < MOST_TOO_HARD {
        let board = if sampling.solves_shuffled_boards {
            random.board(puzzle, true)?
        } else {
            let aim = least + random.below(most.min(sampling.farthest as usize) - least + 1);
            walk_to_bound(puzzle, &Tableless::new(puzzle), aim, random)
        };
        let path = match tablebase.solve(board) {
            Ok(Some(path)) => path,
            Ok(None) | Err(Error::TooHard { .. }) => {
                too_hard += 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        if path.len() < least {
            too_near.add(path.len());
            too_near.refuse_if_too_rare(least)?;
            continue;
        }
        let mut distance = path.len();
        if distance > most {
            distance = least + random.below(most - least + 1);
        }
        let nearer = path.moves().take(path.len() - distance).try_fold(board, Grid::slide);
        return Ok((nearer.unwrap_or(board), distance as u32));
    }
    Err(NoScramble::TooHardToProve { size: puzzle.size(), least }.into())
}

/// The distances of the random boards so far.
#[derive(Default)]
struct Sample {
    count: usize,
    sum: f64,
    sum_of_squares: f64,
    farthest: usize,
}

impl Sample {
    fn add(&mut self, distance: usize) {
        self.count += 1;
        self.sum += distance as f64;
        self.sum_of_squares += (distance * distance) as f64;
        self.farthest = self.farthest.max(distance);
    }

    /// Refuses a distance so far above the sample's that looking on would take hours, or for ever.
    fn refuse_if_too_rare(&self, least: usize) -> Result<(), NoScramble> {
        let count = self.count as f64;
        let mean = self.sum / count;
        // A small sample may be all of one distance.
        let deviation = (self.sum_of_squares / count - mean * mean).max(1.0).sqrt();
        let deviations = RARE_DEVIATIONS + SAMPLE_MARGIN / count.sqrt();
        let is_rare = self.count >= LEAST_SAMPLE && least as f64 > mean + deviations * deviation;
        if is_rare || self.count >= MOST_BOARDS {
            return Err(NoScramble::TooRare { least, tried: self.count, farthest: self.farthest });
        }
        Ok(())
    }
}
