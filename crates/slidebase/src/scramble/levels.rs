//! Boards whose quick path has the right length.
//!
//! Candidates are picked by their bound with no table, which costs far less than a path. Each that
//! misses moves the window of bounds that the next is picked from.

use std::ops::RangeInclusive;

use slidebase_core::puzzle::Puzzle;

use super::{Drawn, random::Random, walk::walk_to_bound};
use crate::{
    Effort, Error, Grid, Metric, Quick, Solution, Tablebase, refusal::NoScramble, search::Tableless,
};

/// Candidates that are solved before the window starts afresh, or a trial fails.
const MOST_TRIES: usize = 60;
/// Candidates that are solved before any range is called hopeless.
const LEAST_TRIES: usize = 3;
/// A range is hopeless once its nearest miss, times the tries, is over half its end and over this.
const LEAST_HOPELESS_MISS: usize = 24;
/// A path for "about n moves" may be off by n over this, or by `LEAST_TOLERANCE`.
const TOLERANCE_DIVISOR: usize = 20;
const LEAST_TOLERANCE: usize = 2;
/// The first tries do without the least tolerance, so that a near board is mostly just as far as asked.
const EXACTING_TRIES: usize = 4;

/// Shuffles that are looked at for a candidate, before a walk makes one. A shuffle is the fairer.
const MOST_SHUFFLES: usize = 200;
/// A shuffle's bound may be off its aim by the aim over this.
const AIM_DIVISOR: usize = 64;
/// The tries to bring a shuffle nearer to its aim, for each of its cells.
const ROTATIONS_A_CELL: usize = 8;
/// Shuffles that show what bounds are usual.
const SAMPLED_BOUNDS: usize = 256;
/// The boards that show what length is usual have about this many cells together.
const SAMPLED_CELLS: usize = 512;

/// A table's bound is up to about an eighth higher than that with no table.
const TABLE_GAIN_DIVISOR: usize = 8;
/// A multi-tile move of a walk has fewer steps than this, on average.
const STEPS_A_SLIDE: usize = 2;

#[derive(Clone)]
pub struct Levels {
    effort: Effort,
    target: Target,
    /// The bounds that the first candidate is picked from.
    window: RangeInclusive<usize>,
}

#[derive(Clone, Copy)]
enum Target {
    /// No nearer than `least` by its bound, and no farther than `most` by its path.
    Between { least: usize, most: usize },
    /// With a path of about this length.
    About(usize),
}

/// What a candidate has, and what it should have.
struct Miss {
    found: usize,
    wanted: usize,
}

impl Levels {
    /// The source of boards whose quick bounds both lie in a range.
    pub fn between(
        quick: &Quick,
        puzzle: &Puzzle,
        distances: RangeInclusive<u32>,
    ) -> Result<Self, Error> {
        let least = *distances.start() as usize;
        let most = *distances.end() as usize;
        let lowest = least - least / TABLE_GAIN_DIVISOR;
        let highest_usual = usual_bounds(puzzle)?.into_iter().max().unwrap_or(0);
        let window = lowest..=in_steps(most, puzzle).min(highest_usual).max(lowest);
        let levels = Self { effort: quick.effort, target: Target::Between { least, most }, window };
        match levels.find(quick, puzzle, &mut Random::for_trials())? {
            Some(_) => Ok(levels),
            None => Err(NoScramble::NoLevel { size: puzzle.size(), least, most }.into()),
        }
    }

    /// The source of boards whose quick path has about this many moves.
    pub fn about(quick: &Quick, puzzle: &Puzzle, moves: u32) -> Result<Self, Error> {
        let size = puzzle.size();
        let bounds = usual_bounds(puzzle)?;
        let usual_bound = bounds.iter().sum::<usize>() / bounds.len();
        let length = moves as usize;
        let mut aim = in_steps(length, puzzle);
        if aim > usual_bound || !puzzle.is_one_board() {
            let usual = usual_length(quick, puzzle, usual_bound)?;
            if moves > usual {
                return Err(NoScramble::BeyondUsual { moves, size, usual }.into());
            }
            aim = (usual_bound * length).div_ceil(usual as usize).max(1);
        }
        let levels =
            Self { effort: quick.effort, target: Target::About(length), window: aim..=aim };
        let Some((board, _)) = levels.find(quick, puzzle, &mut Random::for_trials())? else {
            return Err(NoScramble::NoneAbout { size, moves }.into());
        };
        let aim = Tableless::new(puzzle).rough_bound(&board).max(1);
        Ok(Self { window: aim..=aim, ..levels })
    }

    pub fn most_moves(&self) -> u32 {
        match self.target {
            Target::Between { most, .. } | Target::About(most) => most as u32,
        }
    }

    pub fn draw(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        random: &mut Random,
    ) -> Result<Drawn, Error> {
        let quick = tablebase.quick(self.effort);
        loop {
            if let Some(drawn) = self.find(&quick, puzzle, random)? {
                return Ok(drawn);
            }
        }
    }

    /// A board that hits the target, unless many tries miss it.
    fn find(
        &self,
        quick: &Quick,
        puzzle: &Puzzle,
        random: &mut Random,
    ) -> Result<Option<Drawn>, Error> {
        let heuristic = Tableless::new(puzzle);
        let (mut lowest, mut highest) = self.window.clone().into_inner();
        let mut nearest_miss = usize::MAX;
        for tries in 1..=MOST_TRIES {
            if quick.tablebase.options.is_stopped() {
                return Err(Error::Stopped);
            }
            let aim = lowest + random.below(highest - lowest + 1);
            let board = candidate(puzzle, &heuristic, aim, random)?;
            let Some(path) = quick.solve(board)? else { continue };
            let bound = heuristic.rough_bound(&board);
            let (too_near, too_far) = self.target.misses(&path, tries);
            match (&too_near, &too_far) {
                (None, None) => {
                    return Ok(Some((board, path.is_shortest().then_some(path.len() as u32))));
                }
                (Some(miss), None) => {
                    lowest = miss.corrected(bound).max(bound + 1);
                    highest = highest.max(lowest);
                }
                (None, Some(miss)) => {
                    highest = miss.corrected(bound).min(bound.saturating_sub(1)).max(1);
                    lowest = lowest.min(highest);
                }
                (Some(_), Some(_)) => {}
            }
            let missed_by = too_near.iter().chain(&too_far).map(Miss::moves).sum();
            nearest_miss = nearest_miss.min(missed_by);
            if self.target.is_hopeless(nearest_miss, tries) {
                break;
            }
        }
        Ok(None)
    }
}

impl Target {
    /// By what a candidate with this path is too near, and by what it is too far.
    fn misses(self, path: &Solution, tries: usize) -> (Option<Miss>, Option<Miss>) {
        let miss = |is_missed: bool, found, wanted| is_missed.then_some(Miss { found, wanted });
        let length = path.len();
        match self {
            Self::Between { least, most } => (
                miss(path.at_least() < least, path.at_least(), least),
                miss(length > most, length, most),
            ),
            Self::About(moves) => {
                let least_tolerance = if tries > EXACTING_TRIES { LEAST_TOLERANCE } else { 0 };
                let tolerance = (moves / TOLERANCE_DIVISOR).max(least_tolerance);
                let is_off = length.abs_diff(moves) > tolerance || length == 0;
                (
                    miss(is_off && length < moves, length, moves),
                    miss(is_off && length > moves, length, moves),
                )
            }
        }
    }

    fn is_hopeless(self, nearest_miss: usize, tries: usize) -> bool {
        let Self::Between { most, .. } = self else { return false };
        let hopeless_miss = (most / 2).max(LEAST_HOPELESS_MISS);
        tries >= LEAST_TRIES && nearest_miss.saturating_mul(tries) > hopeless_miss
    }
}

impl Miss {
    fn moves(&self) -> usize {
        self.found.abs_diff(self.wanted)
    }

    /// The bound to aim at after a candidate with this one. It goes only half the way, since one
    /// candidate says little about the next.
    fn corrected(&self, bound: usize) -> usize {
        let in_proportion = bound as u64 * self.wanted as u64 / self.found.max(1) as u64;
        (bound as u64).midpoint(in_proportion).min(u32::MAX.into()) as usize
    }
}

/// A board whose bound is at the aim, or near it.
fn candidate(
    puzzle: &Puzzle,
    heuristic: &Tableless,
    aim: usize,
    random: &mut Random,
) -> Result<Grid, Error> {
    for _ in 0..MOST_SHUFFLES {
        let board = random.board(puzzle, true)?;
        if heuristic.rough_bound(&board).abs_diff(aim) <= aim / AIM_DIVISOR {
            return Ok(board);
        }
    }
    let walked = walk_to_bound(puzzle, heuristic, aim, random);
    if heuristic.rough_bound(&walked) >= aim {
        return Ok(walked);
    }
    // On the largest boards, a walk stalls well before it is as far as a shuffle.
    let mut board = random.board(puzzle, true)?;
    let off_by = |board: &Grid| heuristic.rough_bound(board).abs_diff(aim);
    for _ in 0..ROTATIONS_A_CELL * puzzle.size().cells() {
        let rotated = random.rotate_three_tiles(&board);
        if off_by(&rotated) < off_by(&board) {
            board = rotated;
        }
    }
    Ok(board)
}

/// About the most single steps that a walk of this many moves has.
fn in_steps(moves: usize, puzzle: &Puzzle) -> usize {
    if puzzle.metric() == Metric::Stm { moves } else { moves.saturating_mul(STEPS_A_SLIDE) }
}

/// The bounds of some shuffled boards.
fn usual_bounds(puzzle: &Puzzle) -> Result<Vec<usize>, Error> {
    let heuristic = Tableless::new(puzzle);
    let mut random = Random::for_trials();
    let bound = |_| Ok(heuristic.rough_bound(&random.board(puzzle, true)?));
    (0..SAMPLED_BOUNDS).map(bound).collect()
}

/// The mean length of the quick paths of a few shuffled boards, which are picked for their usual bound.
fn usual_length(quick: &Quick, puzzle: &Puzzle, usual_bound: usize) -> Result<u32, Error> {
    let heuristic = Tableless::new(puzzle);
    let mut random = Random::for_trials();
    let count = SAMPLED_CELLS / puzzle.size().cells();
    let pick = |_| candidate(puzzle, &heuristic, usual_bound, &mut random);
    let boards = (0..count).map(pick).collect::<Result<Vec<_>, _>>()?;
    let moves: usize = quick.solutions(&boards)?.iter().flatten().map(Solution::len).sum();
    Ok(((moves + count / 2) / count).max(1) as u32)
}
