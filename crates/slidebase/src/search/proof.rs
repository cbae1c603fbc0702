//! The driver of IDA*. Its state is a plain value, so it can be stopped, copied and continued.

use slidebase_core::{puzzle::Puzzle, search::Steps};

use super::{
    explore::{Exploration, Paths, Pause},
    heuristic::AnyHeuristic,
    job::{Job, Refuted},
    resources::Resources,
};
use crate::{Grid, TableError};

/// One call takes up at most this many jobs, or as many as its threads want if that is more. A pause
/// wastes the roots that were found for jobs not yet begun.
const MOST_JOBS_A_CALL: usize = 256;

/// How far the search for a board's shortest paths has got: no path is shorter than its round's
/// length, and these jobs of that round are left.
///
/// Each call may bring another heuristic, another automaton and other threads.
#[derive(Clone, Debug)]
pub struct Proof {
    board: Grid,
    wanted: Paths,
    length: usize,
    /// The difference between two rounds. Every path's length is a whole number of these from a round's.
    stride: usize,
    /// Unless it is 0, this round may also end at some paths of the next.
    gamble: usize,
    /// In alphabetical order.
    jobs: Vec<Job>,
    /// Those that this round has met so far.
    paths: Vec<Steps>,
    /// The longest stretch of moves that any of this round's automata refused.
    longest_refused: usize,
}

/// What one call came to.
pub struct Advance {
    pub status: Status,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Some jobs of the round are left.
    Unfinished,
    /// The round had no path, and the next one has begun.
    Refuted,
    /// The round is done, and [`Proof::paths`] has what was wanted.
    Found,
}

impl Proof {
    /// The start of a search, for a board that has no path of fewer than `at_least` moves.
    pub fn new(puzzle: &Puzzle, board: Grid, at_least: usize, wanted: Paths) -> Self {
        Self::of_round(board, puzzle.round_up(&board, at_least), puzzle.stride(), wanted)
    }

    fn of_round(board: Grid, length: usize, stride: usize, wanted: Paths) -> Self {
        let jobs = vec![Job::whole(length)];
        Self {
            board,
            wanted,
            length,
            stride,
            gamble: 0,
            jobs,
            paths: Vec::new(),
            longest_refused: 0,
        }
    }

    /// A search for the first path in only some jobs of a round, where shorter paths may exist too.
    pub fn of_jobs(puzzle: &Puzzle, board: Grid, length: usize, jobs: Vec<Job>) -> Self {
        Self { jobs, ..Self::of_round(board, length, puzzle.stride(), Paths::First) }
    }

    /// Lets the round under way end at a path of the next, if it comes within this many steps of the goal
    /// as a path of its own might.
    pub fn gamble_within(&mut self, steps: usize) {
        self.gamble = steps;
    }

    /// What is left of the round.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Drops the work that is known to hold no path.
    pub fn skip(&mut self, refuted: &Refuted) {
        self.jobs = refuted.unrefuted_parts(&self.jobs);
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// The length of the round under way. No path is shorter.
    pub fn at_least(&self) -> usize {
        self.length
    }

    /// Skips the rounds below a bound that was proved in another way.
    pub fn raise(&mut self, at_least: usize) {
        if at_least > self.length {
            let length = self.length + (at_least - self.length).next_multiple_of(self.stride);
            *self = Self::of_round(self.board, length, self.stride, self.wanted);
        }
    }

    /// The paths that the round has met, in alphabetical order.
    pub fn paths(&self) -> &[Steps] {
        &self.paths
    }

    /// Any other shortest path differs from one of those in stretches of up to this many steps.
    pub fn longest_refused(&self) -> usize {
        self.longest_refused
    }

    /// Works on the round until it is done or paused. An error changes nothing.
    pub fn advance(
        &mut self,
        heuristic: AnyHeuristic<'_>,
        resources: &Resources<'_>,
        pause: Pause<'_>,
    ) -> Result<Advance, TableError> {
        let repeats = resources.repeats(heuristic.metric());
        let most_jobs =
            resources.parallelism.map_or(0, |parallelism| parallelism.tasks).max(MOST_JOBS_A_CALL);
        let taken = self.jobs.len().min(most_jobs);
        let explored = heuristic.run(Exploration {
            board: &self.board,
            length: self.length,
            jobs: &self.jobs[..taken],
            wanted: self.wanted,
            gamble: self.gamble,
            repeats,
            parallelism: resources.parallelism,
            pause,
        })?;
        self.jobs.splice(..taken, explored.left);
        self.paths.extend(explored.paths);
        self.paths.sort();
        self.longest_refused = self.longest_refused.max(repeats.longest());
        if self.wanted == Paths::First
            && let Some(&first) = self.paths.first()
        {
            self.paths.truncate(1);
            self.jobs.retain(|job| job.start < first);
        }
        let status = if !self.jobs.is_empty() {
            Status::Unfinished
        } else if !self.paths.is_empty() {
            Status::Found
        } else {
            self.raise(self.length + 1);
            Status::Refuted
        };
        Ok(Advance { status, nodes: explored.nodes })
    }
}
