//! Paths through a complete table of classes: always the first move that leads nearer.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::{index::Sequence, projection::ClassLookup};
use crate::{Direction, Grid, Solution, TableError, format::Entries};

/// Boards that are walked in turn, so that they wait for memory together.
const LANES: usize = 16;

/// A board that one move leads to.
#[derive(Clone, Copy)]
struct Stop {
    sequence: Sequence,
    rank: usize,
    blank: usize,
    direction: Direction,
    tiles: usize,
}

struct Walker {
    steps: Vec<Direction>,
    moves: usize,
    left: usize,
    /// A row and a column have at most eight other cells between them.
    next: ArrayVec<Stop, 8>,
}

impl ClassLookup {
    /// A shortest path for each solvable board, if the table is complete.
    pub fn paths(
        &self,
        entries: Entries<'_>,
        boards: &[Grid],
    ) -> Result<Vec<Solution>, TableError> {
        let (projection, cells, mut paths) =
            (&self.projections[0], self.index.size().cells(), Vec::with_capacity(boards.len()));
        let size = self.target.example.size();
        let neighbours: Vec<_> =
            (0..cells).map(|cell| Direction::ALL.map(|it| size.neighbour(cell, it))).collect();
        let look_around = |at: Stop, next: &mut ArrayVec<Stop, 8>| {
            next.clear();
            for direction in Direction::ALL
                .into_iter()
                .filter(|&it| at.tiles == 0 || it != at.direction.opposite())
            {
                let mut stop = Stop { direction, tiles: 0, ..at };
                while let Some(blank) = neighbours[stop.blank][direction as usize]
                    .filter(|_| stop.tiles < self.metric.reach().into())
                {
                    let sequence = projection.after(stop.sequence, stop.blank, direction);
                    let rank = if sequence == stop.sequence {
                        stop.rank
                    } else {
                        self.index.rank(sequence)
                    };
                    stop = Stop { sequence, rank, blank, direction, tiles: stop.tiles + 1 };
                    entries.prefetch(rank * cells + projection.cell(blank));
                    next.push(stop);
                }
            }
        };
        for boards in boards.chunks(LANES) {
            let mut walkers = ArrayVec::<Walker, LANES>::new();
            for board in boards {
                let (sequence, moves) =
                    (projection.sequence(&self.target, board), self.at_least(entries, board)?);
                let mut walker = Walker {
                    steps: Vec::with_capacity(2 * moves),
                    moves,
                    left: moves,
                    next: ArrayVec::new(),
                };
                let start = Stop {
                    sequence,
                    rank: self.index.rank(sequence),
                    blank: board.blank(),
                    direction: Direction::Down,
                    tiles: 0,
                };
                look_around(start, &mut walker.next);
                walkers.push(walker);
            }
            while walkers.iter().any(|walker| walker.left > 0) {
                for walker in walkers.iter_mut().filter(|walker| walker.left > 0) {
                    walker.left -= 1;
                    let mut read = walker.next.iter().map(|&stop| {
                        Ok((entries.byte(stop.rank * cells + projection.cell(stop.blank))?, stop))
                    });
                    let nearer = read
                        .find(|it| it.as_ref().map_or(true, |it| usize::from(it.0) == walker.left));
                    let (_, stop) = nearer.unwrap_or(Err(TableError::Entries))?;
                    walker.steps.extend(core::iter::repeat_n(stop.direction, stop.tiles));
                    look_around(stop, &mut walker.next);
                }
            }
            for (walker, &(mut board)) in walkers.into_iter().zip(boards) {
                walker.steps.iter().for_each(|&step| _ = board.step(step));
                // Only wrong entries give the distance 0 to any other board.
                self.target.is_met_by(&board).then_some(()).ok_or(TableError::Entries)?;
                paths.push(Solution::new(walker.steps, self.metric, walker.moves));
            }
        }
        Ok(paths)
    }
}
