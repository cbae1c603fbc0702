//! Playing someone else's moves.

use super::{
    read::{Written, read},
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

impl Replay {
    /// The verdict. The bounds of the distance are asked for only if they matter.
    pub fn verdict<E>(
        self,
        bounds: impl FnOnce() -> Result<(usize, usize), E>,
    ) -> Result<Verdict, E> {
        let moves = match self {
            Self::Decided(verdict) => return Ok(verdict),
            Self::Arrived(moves) => moves,
        };
        let (at_least, at_most) = bounds()?;
        Ok(match [at_most, at_least].map(|distance| moves.saturating_sub(distance as u64)) {
            [_, 0] => Verdict::Optimal,
            [least, extra] if least == extra => Verdict::Solves { extra },
            [least_extra, most_extra] => Verdict::Unproved { least_extra, most_extra },
        })
    }
}

/// The bounds of a distance that is known.
pub fn exactly(distance: Option<u32>) -> (usize, usize) {
    distance.map_or((0, 0), |distance| (distance as usize, distance as usize))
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
    pub fn judge(self, start: &Grid, goal: &Grid, answer: &str) -> Result<Replay, InputError> {
        if answer.trim().eq_ignore_ascii_case("unsolvable") {
            let is_true = !start.can_reach(goal);
            return Ok(Replay::Decided(if is_true { Verdict::Optimal } else { Verdict::Unsolved }));
        }
        let mut board = *start;
        match self.play(&mut board, answer, drop) {
            Ok(moves) if board == *goal => Ok(Replay::Arrived(moves)),
            Ok(_) => Ok(Replay::Decided(Verdict::Unsolved)),
            Err(InputError(Cause::IllegalMove { number })) => {
                Ok(Replay::Decided(Verdict::Illegal { number }))
            }
            Err(error) => Err(error),
        }
    }

    /// Plays `moves` on `board`, shows `visit` each, and counts them.
    /// Text that is not moves at all is an error before any is played.
    pub fn play(
        self,
        board: &mut Grid,
        moves: &str,
        mut visit: impl FnMut(Move),
    ) -> Result<u64, InputError> {
        read(moves, self.notation, board).try_for_each(|written| written.map(drop))?;
        let joins_runs = self.metric == Metric::Mtm && self.notation != Notation::Labels;
        let (mut made, mut under_way) = (0, None::<Move>);
        for written in read(moves, self.notation, board) {
            let (step, repeats) = match written? {
                Written::Steps(direction, count) => (Some(direction.into()), count),
                Written::Label(tile) => (self.move_of(board, tile), 1),
            };
            for _ in 0..repeats {
                let direction = step.map(Move::direction);
                if !joins_runs || direction != under_way.map(Move::direction) {
                    under_way.take().inspect(|&done| visit(done));
                    made += 1;
                }
                let slid = step.and_then(|step| Some((step, board.slide(step)?)));
                let (step, after) = slid.ok_or(Cause::IllegalMove { number: made })?;
                let tiles = step.tiles + under_way.map_or(0, |earlier| earlier.tiles);
                (*board, under_way) = (after, Some(Move { tiles, ..step }));
            }
        }
        under_way.inspect(|&done| visit(done));
        Ok(made)
    }

    /// The move whose farthest tile is `tile`.
    fn move_of(self, board: &Grid, tile: u32) -> Option<Move> {
        Direction::ALL.into_iter().find_map(|direction| {
            let mut board = *board;
            let mut slid =
                (1..=self.metric.reach()).map_while(|n| Some((n, board.step(direction)?)));
            slid.find(|&(_, slid)| u32::from(slid) == tile)
                .map(|(tiles, _)| Move { direction, tiles })
        })
    }
}
