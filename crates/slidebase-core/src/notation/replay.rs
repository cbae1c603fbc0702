//! Playing someone else's moves.

use arrayvec::ArrayVec;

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
    pub fn judge(
        self,
        start: &Grid,
        answer: &str,
        is_solvable: bool,
        is_goal: impl Fn(&Grid) -> bool,
    ) -> Result<Replay, InputError> {
        if claims_unsolvable(answer) {
            return Ok(Replay::Decided(if is_solvable {
                Verdict::Unsolved
            } else {
                Verdict::Optimal
            }));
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
    /// Text that is not moves at all is an error before any is played.
    pub fn play(
        self,
        board: &mut Grid,
        moves: &str,
        mut visit: impl FnMut(Move),
    ) -> Result<u64, InputError> {
        read(moves, self.notation, Some(board)).try_for_each(|written| written.map(drop))?;
        let joins_runs = self.metric == Metric::Mtm && self.notation != Notation::Labels;
        let (mut made, mut under_way) = (0, None::<Move>);
        for written in read(moves, self.notation, Some(board)) {
            let (step, repeats) = match written? {
                Written::Steps(direction, count) => (Some(direction.into()), count),
                Written::Label(tile) => {
                    match self.moves_of(board, tile).collect::<ArrayVec<_, 60>>()[..] {
                        [_, _, ..] => return Err(Cause::AmbiguousLabel { number: made + 1 }.into()),
                        ref named => (named.first().copied(), 1),
                    }
                }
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

    /// The number of moves in an answer, legal or not. A claim that there is no path has none.
    pub fn count(self, start: &Grid, answer: &str) -> Result<Option<u64>, InputError> {
        if claims_unsolvable(answer) {
            return Ok(None);
        }
        let (mut count, mut last) = (0_u64, None);
        for written in read(answer, self.notation, Some(start)) {
            count += match written? {
                Written::Steps(direction, _) if self.metric == Metric::Mtm => {
                    u64::from(last.replace(direction) != Some(direction))
                }
                Written::Steps(_, steps) => steps.into(),
                Written::Label(_) => 1,
            };
        }
        Ok(Some(count))
    }

    /// The moves whose farthest tile is `tile`. Only identical tiles make more than one.
    fn moves_of(self, board: &Grid, tile: u32) -> impl Iterator<Item = Move> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let mut board = *board;
            let slid =
                (1..=self.metric.reach()).map_while(move |n| Some((n, board.step(direction)?)));
            slid.filter(move |&(_, slid)| u32::from(slid) == tile)
                .map(move |(tiles, _)| Move { direction, tiles })
        })
    }
}
