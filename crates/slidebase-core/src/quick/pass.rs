//! One pass at a board: its outer lines first, if it is large, and then all that is left.

use super::{
    beam::{Beam, Outcome},
    beam_width,
    effort::Effort,
    halt::Halt,
    remainder::{Line, Remainder},
    subgoal::Subgoal,
    weights::Weights,
};
use crate::{Direction, Grid, Metric, Size};

/// How often a line's beam may stall before the textbook method does the rest of the line.
const TRIES_A_LINE: usize = 3;
/// The least width for a board that is near its goal. Its path is short, so even this costs little.
const WIDTH_NEAR_GOAL: usize = 128;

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
    Pass { metric, width, stop }.run(board, goal, shorter_than)
}

/// A try for a short path, with beams of any width.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// What counts as a move.
    pub metric: Metric,
    /// The boards that a beam keeps in each layer.
    pub width: usize,
    /// Asked often; `true` ends the pass.
    pub stop: &'a dyn Fn() -> bool,
}

impl Pass<'_> {
    /// A path from a board to a goal that it can reach. With no limit on its moves there is always one.
    pub fn run(
        &self,
        board: &Grid,
        goal: &Grid,
        shorter_than: Option<usize>,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        let start = Remainder::new(board, goal, self.metric);
        let finished = if start.is_near_goal() && !start.is_solved() {
            self.finish_near_goal(start, shorter_than)?
        } else {
            self.finish(start, shorter_than)?
        };
        Ok(finished.map(|remainder| remainder.steps))
    }

    /// Bringing lines home one by one would shuffle a large board that is nearly solved, so one beam tries first.
    fn finish_near_goal(
        &self,
        start: Remainder,
        shorter_than: Option<usize>,
    ) -> Result<Option<Remainder>, Halt> {
        let wide = Self { width: self.width.max(WIDTH_NEAR_GOAL), ..*self };
        let mut direct = start.clone();
        match wide.search_whole_board(&start, shorter_than)? {
            Outcome::Finished(steps) => {
                direct.play(steps);
                return Ok(Some(direct));
            }
            Outcome::Stalled(steps) => direct.play(steps),
            Outcome::TooLong => return Ok(None),
        }
        let direct = self.finish(direct, shorter_than)?;
        let to_beat = direct.as_ref().map(Remainder::moves).or(shorter_than);
        Ok(self.finish(start, to_beat)?.or(direct))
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
            if self.can_solve_whole(remainder.goal.size()) {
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

    /// Whether one beam can be trusted with a shuffled board of this size. On a larger one it would often stall,
    /// with a few tiles left far from the blank, and the narrower it is the sooner.
    fn can_solve_whole(&self, size: Size) -> bool {
        let longest_side = match self.width {
            ..48 => 7,
            48..200 => 9,
            200..800 => 10,
            _ => 12,
        };
        size.rows().max(size.columns()) <= longest_side
    }

    fn beam(&self, size: Size, shorter_than: Option<usize>) -> Beam<'_> {
        let weights = Weights::built_in(self.metric, size);
        Beam { weights, width: self.width, shorter_than, stop: self.stop }
    }

    pub(super) fn search_whole_board(
        &self,
        remainder: &Remainder,
        shorter_than: Option<usize>,
    ) -> Result<Outcome, Halt> {
        let subgoal = Subgoal::whole_board(&remainder.board, &remainder.goal);
        self.beam(remainder.goal.size(), shorter_than).run(&subgoal, &mut ())
    }

    /// Brings home the tiles of an outer line.
    pub(super) fn bring_home(&self, remainder: &mut Remainder, line: &Line) -> Result<(), Halt> {
        let beam = self.beam(remainder.goal.size(), None);
        for _ in 0..TRIES_A_LINE {
            if remainder.is_line_done(line) {
                return Ok(());
            }
            match beam
                .run(&Subgoal::line(&remainder.board, &remainder.goal, line.inwards), &mut ())?
            {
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
