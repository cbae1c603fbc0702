//! Playing someone else's moves.

use super::{
    read::{Written, claims_unsolvable, read},
    style::Notation,
    verdict::Verdict,
};
use crate::{Direction, Grid, InputError, Metric, Move, puzzle::Cause};

/// How far judging gets without a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replay {
    /// The verdict does not depend on the distance.
    Decided(Verdict),
    /// The goal was reached in this many moves.
    Arrived(u64),
}

/// How moves are read and counted.
#[derive(Clone, Copy, Debug)]
pub struct Replayer {
    /// What counts as a move.
    pub metric: Metric,
    /// How they are written.
    pub notation: Notation,
}

impl Replayer {
    /// Judges an answer as far as no table is needed.
    pub fn judge(
        self,
        start: &Grid,
        answer: &str,
        is_solvable: bool,
        is_goal: impl Fn(&Grid) -> bool,
    ) -> Result<Replay, InputError> {
        if claims_unsolvable(answer, self.notation) {
            let verdict = if is_solvable { Verdict::Unsolved } else { Verdict::Optimal };
            return Ok(Replay::Decided(verdict));
        }
        let mut board = *start;
        match self.play(&mut board, answer, drop) {
            Ok(moves) if is_goal(&board) => Ok(Replay::Arrived(moves)),
            Ok(_) => Ok(Replay::Decided(Verdict::Unsolved)),
            Err(InputError(Cause::IllegalMove { number })) => {
                Ok(Replay::Decided(Verdict::Illegal { number }))
            }
            Err(error) => Err(error),
        }
    }

    /// Plays `moves` on `board`, shows `visit` each, and counts them.
    /// Text that is not moves at all is an error before any is played, and an illegal move is not begun.
    pub fn play(
        self,
        board: &mut Grid,
        moves: &str,
        mut visit: impl FnMut(Move),
    ) -> Result<u64, InputError> {
        let mut made = 0;
        // The last move, which in `mtm` grows while the steps keep their direction.
        let mut last: Option<Move> = None;
        for written in read(moves, self.notation, Some(board), self.metric)? {
            let (step, repeats) = match written {
                Written::Jump => return Err(Cause::IllegalMove { number: made + 1 }.into()),
                Written::Steps(direction, count) => (direction.into(), count),
                Written::Label(tile) => (self.move_of_tile(board, tile, made + 1)?, 1),
            };
            for _ in 0..repeats {
                match &mut last {
                    Some(last) if self.continues(*last, step) => last.tiles += step.tiles,
                    _ => {
                        if let Some(finished) = last {
                            visit(finished);
                        }
                        last = Some(step);
                        made += 1;
                    }
                }
                let Some(next) = board.slide(step) else {
                    for _ in step.tiles..last.map_or(0, |last| last.tiles) {
                        board.step(step.direction.opposite());
                    }
                    return Err(Cause::IllegalMove { number: made }.into());
                };
                *board = next;
            }
        }
        if let Some(finished) = last {
            visit(finished);
        }
        Ok(made)
    }

    /// The number of moves in an answer, legal or not. A claim that there is no path has none.
    pub fn count(self, start: &Grid, answer: &str) -> Result<Option<u64>, InputError> {
        if claims_unsolvable(answer, self.notation) {
            return Ok(None);
        }
        let mut count = 0;
        let mut last_direction = None;
        for written in read(answer, self.notation, Some(start), self.metric)? {
            match written {
                Written::Label(_) | Written::Jump => count += 1,
                Written::Steps(_, steps) if self.metric == Metric::Stm => count += u64::from(steps),
                Written::Steps(direction, _) => {
                    count += u64::from(last_direction != Some(direction));
                    last_direction = Some(direction);
                }
            }
        }
        Ok(Some(count))
    }

    /// Whether a step is part of the move before it. A label always names a whole move.
    fn continues(self, last: Move, step: Move) -> bool {
        self.metric == Metric::Mtm
            && self.notation != Notation::Labels
            && last.direction == step.direction
    }

    /// The move whose farthest tile is `tile`. `number` is its place in the answer, for an error.
    fn move_of_tile(self, board: &Grid, tile: u32, number: u64) -> Result<Move, Cause> {
        let mut found = None;
        for direction in Direction::ALL {
            let mut board = *board;
            for tiles in 1..=self.metric.reach() {
                let Some(slid) = board.step(direction) else { break };
                if u32::from(slid) != tile {
                    continue;
                }
                // Only identical tiles can make two such moves.
                if found.is_some() {
                    return Err(Cause::AmbiguousLabel { number });
                }
                found = Some(Move { direction, tiles });
            }
        }
        found.ok_or(Cause::IllegalMove { number })
    }
}
