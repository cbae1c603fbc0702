//! The driver of IDA*. Its state is a plain value, so it can be stopped, copied and continued.

use std::collections::VecDeque;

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
    /// In alphabetical order.
    jobs: VecDeque<Job>,
    /// What no round need search.
    needless: Refuted,
    /// Those that this round has met so far.
    paths: Vec<Steps>,
    /// The longest stretch of moves that any of this round's automata refused.
    longest_refused: usize,
}

/// What one call came to.
pub struct Advance {
    pub status: Status,
    pub nodes: u64,
    /// A path of the round after the one that it worked on.
    pub longer_path: Option<Steps>,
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
        Self::of_round(puzzle, board, puzzle.round_up(&board, at_least), wanted)
    }

    fn of_round(puzzle: &Puzzle, board: Grid, length: usize, wanted: Paths) -> Self {
        Self {
            board,
            wanted,
            length,
            stride: puzzle.stride(),
            jobs: VecDeque::from([Job::whole(length)]),
            needless: Refuted::default(),
            paths: Vec::new(),
            longest_refused: 0,
        }
    }

    /// A search for the first path in only some jobs of a round, where shorter paths may exist too.
    pub fn of_jobs(puzzle: &Puzzle, board: Grid, length: usize, jobs: Vec<Job>) -> Self {
        Self { jobs: jobs.into(), ..Self::of_round(puzzle, board, length, Paths::First) }
    }

    /// Ends the look for a longer path, once one is known.
    pub fn want_only_first(&mut self) {
        self.wanted = Paths::First;
    }

    /// What is left of the round.
    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        self.jobs.iter().copied()
    }

    /// Drops the work that is known to hold no path, in this round and the later ones.
    pub fn skip(&mut self, needless: Refuted) {
        self.jobs = needless.unrefuted_parts(self.jobs.make_contiguous()).into();
        self.needless = needless;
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
            self.length += (at_least - self.length).next_multiple_of(self.stride);
            self.jobs = self.needless.unrefuted_parts(&[Job::whole(self.length)]).into();
            self.paths.clear();
            self.longest_refused = 0;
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
        let taken = Vec::from_iter(self.jobs().take(most_jobs));
        let explored = heuristic.run(Exploration {
            board: &self.board,
            length: self.length,
            jobs: &taken,
            wanted: self.wanted,
            repeats,
            parallelism: resources.parallelism,
            pause,
        })?;
        self.jobs.drain(..taken.len());
        for job in explored.left.into_iter().rev() {
            self.jobs.push_front(job);
        }
        self.paths.extend(explored.paths);
        self.paths.sort();
        self.longest_refused = self.longest_refused.max(repeats.longest());
        if self.wanted != Paths::All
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
        Ok(Advance { status, nodes: explored.nodes, longer_path: explored.longer_path })
    }
}

#[cfg(test)]
mod tests {
    use slidebase_core::{
        format::{Entries, Groups, Split, Version},
        index::Shape,
        patterns::{Bounds, Views},
    };
    use slidebase_gen::Plan;

    use super::*;
    use crate::{Direction, Metric};

    #[test]
    fn near_misses_lead_only_to_paths_of_the_next_round_and_mostly_to_one() {
        const BOARDS: usize = 100;
        let goal: Grid = "1 2/3 4/5 6/7 8/9 0".parse().unwrap();
        let puzzle = Puzzle::of_board(goal, Metric::Stm);
        let shape = Shape::of(&goal);
        let split = Split::drawn(shape, "11 12 22 33 33").unwrap();
        let groups = Groups::new(Version::One, shape, &[split]).unwrap();
        let mut file = Vec::new();
        Plan::patterns(Version::One, goal, groups).write(&mut file, &|_| true).unwrap();
        let header = Entries::header(&file).unwrap();
        let views = Views::new(&header, &goal);
        let bounds = Bounds::new(&views, Entries::new(&file, header.payload(), &[])).unwrap();
        let heuristic = AnyHeuristic::Patterns(bounds);

        let mut random = fastrand::Rng::with_seed(1);
        let mut shuffle =
            |board: Grid, _| board.slide(Direction::ALL[random.usize(..4)]).unwrap_or(board);
        let mut spared = 0;
        for _ in 0..BOARDS {
            let board = (0..999).fold(goal, &mut shuffle);
            let at_least = heuristic.at_least(&board).unwrap();
            let mut proof = Proof::new(&puzzle, board, at_least, Paths::FirstOrLonger);
            let mut longer_path: Option<Steps> = None;
            loop {
                let advance = proof.advance(heuristic, &Resources::default(), &|_| false).unwrap();
                if advance.status == Status::Found {
                    break;
                }
                assert_eq!(longer_path, None, "{board}");
                longer_path = advance.longer_path;
            }
            if let Some(path) = longer_path {
                assert_eq!(path.iter().try_fold(board, Grid::slide), Some(goal));
                assert_eq!(path.len(), proof.at_least());
                spared += 1;
            }
        }
        assert!(spared > BOARDS / 2, "{spared}");
    }
}
