//! One pass at a board: a beam for all of it and, wherever that stalls, one for an outer line.

use super::{
    beam::{Beam, Outcome},
    beam_width,
    effort::Effort,
    halt::Halt,
    remainder::{Line, Remainder},
    subgoal::Subgoal,
    tuning::Tunings,
    weights::WeightSets,
};
use crate::{Direction, Grid, Metric, Size, limits::MAX_SIDE};

/// How often a line's beam may stall before the textbook method does the rest of the line.
const TRIES_A_LINE: usize = 3;
/// The least width for a board that is near its goal. Its path is short, so even this costs little.
const WIDTH_NEAR_GOAL: usize = 128;
/// A board is thin if its long side is more than this many times its short one.
const THIN_RATIO: f32 = 1.5;

/// What to look for, and how hard.
#[derive(Clone, Copy)]
pub struct BeamOptions<'a> {
    /// What counts as a move.
    pub metric: Metric,
    /// How wide the beams are.
    pub effort: Effort,
    /// Only a path of fewer moves than this is wanted.
    pub shorter_than: Option<usize>,
    /// Asked often; `true` ends the search.
    pub stop: &'a dyn Fn() -> bool,
}

/// The steps of a short path from a board to any other that it can reach, or `None` if none was found that is
/// short enough. The same arguments give the same path on every platform.
///
/// It spends only the effort that it is given, so a higher one may now and then give a longer path. To be sure
/// of a gain, pass the best known length as `shorter_than`.
pub fn short_path(
    board: &Grid,
    goal: &Grid,
    options: BeamOptions<'_>,
) -> Result<Option<Vec<Direction>>, Halt> {
    let BeamOptions { metric, effort, shorter_than, stop } = options;
    let width = beam_width(effort, goal.size(), metric);
    let pass = Pass::new(metric, width, stop);
    if !searches_backwards(effort) {
        return pass.run(board, goal, shorter_than);
    }
    let way_back = pass.run(goal, board, shorter_than)?;
    Ok(way_back.map(|steps| steps.into_iter().rev().map(Direction::opposite).collect()))
}

/// Whether an effort searches from the goal to the board. Either way is as good on average, but many a board is
/// easier one way, and a wider beam would mostly repeat a narrower one's mistakes. So they take turns.
fn searches_backwards(effort: Effort) -> bool {
    matches!(effort.get(), 3 | 5 | 7 | 9)
}

/// A try for a short path, with beams of any width.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// They order its boards, and say what the metric is.
    pub weights: &'a WeightSets<'a>,
    /// What is added to those.
    pub tunings: &'a Tunings,
    /// The boards that a beam keeps in each layer.
    pub width: usize,
    /// Asked often; `true` ends the pass.
    pub stop: &'a dyn Fn() -> bool,
}

impl<'a> Pass<'a> {
    /// One with the weights and the tunings that every package carries.
    pub fn new(metric: Metric, width: usize, stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            weights: WeightSets::built_in(metric),
            tunings: Tunings::built_in(metric),
            width,
            stop,
        }
    }

    /// A path from a board to a goal that it can reach. With no limit on its moves there is always one.
    pub fn run(
        &self,
        board: &Grid,
        goal: &Grid,
        shorter_than: Option<usize>,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        let start = Remainder::new(board, goal, self.weights.metric);
        let width = if start.is_near_goal() { self.width.max(WIDTH_NEAR_GOAL) } else { self.width };
        let finished = Self { width, ..*self }.finish(start, shorter_than)?;
        Ok(finished.map(|remainder| remainder.steps))
    }

    /// Takes a remainder to its goal, unless that needs too many moves.
    fn finish(
        &self,
        mut remainder: Remainder,
        shorter_than: Option<usize>,
    ) -> Result<Option<Remainder>, Halt> {
        let is_too_long =
            |remainder: &Remainder| shorter_than.is_some_and(|limit| remainder.moves() >= limit);
        while !remainder.is_solved() && !is_too_long(&remainder) {
            if remainder.is_near_goal() || self.can_solve_whole(remainder.goal.size()) {
                let moves_left = shorter_than.map(|limit| limit - remainder.moves());
                match self.search_whole_board(&remainder, moves_left)? {
                    Outcome::Finished(steps) | Outcome::Stalled(steps) => remainder.play(steps),
                    Outcome::TooLong => return Ok(None),
                }
                if remainder.is_solved() {
                    break;
                }
                remainder.crop_done_lines();
            }
            match Line::next(&remainder.goal) {
                Some(line) => {
                    self.bring_home(&mut remainder, &line)?;
                    remainder.crop(&line);
                }
                None => remainder.solve_two_by_two(),
            }
        }
        Ok(if is_too_long(&remainder) { None } else { Some(remainder) })
    }

    /// Whether one beam can be trusted with a shuffled board of this size. On a long, thin one it would often
    /// stall, with a few tiles left far from the blank, and the narrower it is the sooner.
    fn can_solve_whole(&self, size: Size) -> bool {
        let longest_thin_side = match self.width {
            ..48 => 7,
            48..200 => 9,
            200..800 => 10,
            _ => MAX_SIDE,
        };
        let long = size.rows().max(size.columns());
        let short = size.rows().min(size.columns());
        let is_thin = long as f32 > THIN_RATIO * short as f32;
        !is_thin || long <= longest_thin_side
    }

    fn search(&self, subgoal: &Subgoal, shorter_than: Option<usize>) -> Result<Outcome, Halt> {
        let weights = self.weights.get(subgoal.size);
        let tuning = self.tunings.get(subgoal.aim, subgoal.size);
        Beam { weights, tuning, width: self.width, shorter_than, stop: self.stop }
            .run(subgoal, &mut ())
    }

    pub(super) fn search_whole_board(
        &self,
        remainder: &Remainder,
        shorter_than: Option<usize>,
    ) -> Result<Outcome, Halt> {
        self.search(&Subgoal::whole_board(&remainder.board, &remainder.goal), shorter_than)
    }

    /// Brings home the tiles of an outer line.
    pub(super) fn bring_home(&self, remainder: &mut Remainder, line: &Line) -> Result<(), Halt> {
        for _ in 0..TRIES_A_LINE {
            if remainder.is_line_done(line) {
                return Ok(());
            }
            let subgoal = Subgoal::line(&remainder.board, &remainder.goal, line.inwards);
            match self.search(&subgoal, None)? {
                Outcome::Finished(steps) => remainder.play(steps),
                Outcome::Stalled(steps) => {
                    remainder.play(steps);
                    remainder.place_next(line);
                }
                Outcome::TooLong => break,
            }
        }
        // Each call places at least one tile.
        for _ in &line.cells {
            if !remainder.is_line_done(line) {
                remainder.place_next(line);
            }
        }
        Ok(())
    }
}
