//! A second opinion on a board: the least that a few moves and the score after them add up to.

use slidebase_core::{
    Direction, Metric,
    quick::training::{MOVE, Scorer, Scoring, Summary},
};

/// How far a search goes on from a board.
#[derive(Clone, Copy)]
struct Horizon {
    moves: usize,
    /// A board that scores more is not searched, since the best way hardly ever leads through it.
    highest_score: i32,
}

/// The score that a board should have, going by the boards that are a few moves on. Its state is left as it was.
pub fn backed_up_score(scorer: &Scorer<'_>, state: &mut [u8], board: Summary) -> i32 {
    // There are several times as many multi-tile moves to choose from, and each does more.
    let horizon = if scorer.metric() == Metric::Mtm {
        Horizon { moves: 3, highest_score: board.score + MOVE }
    } else {
        Horizon { moves: 5, highest_score: board.score + 2 * MOVE }
    };
    LookAhead { scorer, state }.best_move(board, None, horizon)
}

struct LookAhead<'a> {
    scorer: &'a Scorer<'a>,
    state: &'a mut [u8],
}

impl LookAhead<'_> {
    fn counts_slides(&self) -> bool {
        self.scorer.metric() == Metric::Mtm
    }

    /// The least cost from a board, by any move that neither undoes the last one nor could have been part of it.
    fn best_move(&mut self, board: Summary, last: Option<Direction>, horizon: Horizon) -> i32 {
        if board.distance == 0 {
            return board.score;
        }
        let after_move =
            Horizon { moves: horizon.moves - 1, highest_score: horizon.highest_score - MOVE };
        let mut least = i32::MAX;
        for step in Direction::ALL {
            let is_needless =
                last == Some(step.opposite()) || (self.counts_slides() && last == Some(step));
            if !is_needless && self.scorer.can_step(board, step) {
                least = least.min(MOVE + self.best_stop(board, step, after_move));
            }
        }
        least
    }

    /// The least cost from any board at which a move in this direction can stop.
    fn best_stop(&mut self, board: Summary, step: Direction, horizon: Horizon) -> i32 {
        let next = self.scorer.after(self.state, board, step);
        let is_leaf = horizon.moves == 0 || next.score > horizon.highest_score;
        let can_slide_on = self.counts_slides() && self.scorer.can_step(next, step);
        if is_leaf && !can_slide_on {
            return next.score;
        }
        self.scorer.slide(self.state, board, step, 1);
        let mut least =
            if is_leaf { next.score } else { self.best_move(next, Some(step), horizon) };
        if can_slide_on {
            least = least.min(self.best_stop(next, step, horizon));
        }
        self.scorer.slide(self.state, next, step.opposite(), 1);
        least
    }
}
