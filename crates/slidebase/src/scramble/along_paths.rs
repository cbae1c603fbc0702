//! Boards at an exact distance, where no table has every board.
//!
//! A random board is solved, and each board along its shortest path then has a known distance.

use std::ops::RangeInclusive;

use slidebase_core::puzzle::Puzzle;

use super::{Drawn, random::Random, walk::walk_to_bound};
use crate::{
    Error, Grid, Solution, Tablebase, planner::Sampling, refusal::NoScramble, search::Tableless,
};

/// Boards that are solved before a distance is given up, however near the misses.
const MOST_BOARDS: usize = 1 << 16;
/// Above 25 cells a search gives up after about a second, and this many such boards end the trial.
const MOST_TOO_HARD: usize = 8;

/// Distances spread like a bell curve with a short upper tail. This many standard deviations above the
/// mean, fewer than one board in several thousand is left.
const RARE_DEVIATIONS: f64 = 3.0;
/// A sample of n boards is given this over √n deviations more, since it may misjudge the curve.
const SAMPLE_MARGIN: f64 = 8.0;
const LEAST_SAMPLE: usize = 16;

#[derive(Clone)]
pub struct AlongPaths {
    sampling: Sampling,
    pub distances: RangeInclusive<u32>,
}

impl AlongPaths {
    /// The source for a range of distances, once a trial has found a board that is far enough.
    pub fn new(
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        sampling: Sampling,
        distances: RangeInclusive<u32>,
    ) -> Result<Self, Error> {
        if *distances.start() > sampling.farthest {
            return Err(NoScramble::BeyondLimit { limit: sampling.farthest }.into());
        }
        let paths = Self { sampling, distances };
        let least = paths.least();
        let tablebase = tablebase.with_shared_timeout();
        let heuristic = Tableless::new(puzzle);
        let random = &mut Random::for_trials();
        let mut too_near = Sample::default();
        let mut too_hard = 0;
        while too_hard < MOST_TOO_HARD {
            let board = paths.candidate(puzzle, random)?;
            if !sampling.may_give_up && heuristic.in_moves(&board, puzzle.metric()) >= least {
                return Ok(paths);
            }
            match shortest_path(&tablebase, board)? {
                Some(path) if path.len() >= least => return Ok(paths),
                Some(path) => too_near.add(path.len()),
                None => too_hard += 1,
            }
            too_near.refuse_if_too_rare(least)?;
        }
        Err(NoScramble::TooHardToProve { size: puzzle.size(), least }.into())
    }

    pub fn draw(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        random: &mut Random,
    ) -> Result<Drawn, Error> {
        let tablebase = tablebase.with_shared_timeout();
        let least = self.least();
        let most = self.most();
        loop {
            let board = self.candidate(puzzle, random)?;
            let path = shortest_path(&tablebase, board)?;
            let Some(path) = path.filter(|path| path.len() >= least) else { continue };
            let mut distance = path.len();
            if distance > most {
                distance = least + random.below(most - least + 1);
            }
            let nearer = path.moves().take(path.len() - distance).try_fold(board, Grid::slide);
            return Ok((nearer.unwrap_or(board), Some(distance as u32)));
        }
    }

    /// A board to solve.
    fn candidate(&self, puzzle: &Puzzle, random: &mut Random) -> Result<Grid, Error> {
        if self.sampling.solves_shuffled_boards {
            return random.board(puzzle, true);
        }
        let farthest = self.most().min(self.sampling.farthest as usize);
        let aim = self.least() + random.below(farthest - self.least() + 1);
        Ok(walk_to_bound(puzzle, &Tableless::new(puzzle), aim, random))
    }

    fn least(&self) -> usize {
        *self.distances.start() as usize
    }

    fn most(&self) -> usize {
        *self.distances.end() as usize
    }
}

/// A shortest path, unless the search gives up.
fn shortest_path(tablebase: &Tablebase, board: Grid) -> Result<Option<Solution>, Error> {
    match tablebase.solve(board) {
        Err(Error::TooHard { .. }) => Ok(None),
        path => path,
    }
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
