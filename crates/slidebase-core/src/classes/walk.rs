//! Paths through a complete table of classes: always the first move that leads nearer.
//!
//! The walkers in `complete` cannot serve here. They update the index of distinct tiles a step at a time,
//! and a sequence of classes has to be ranked anew.

use alloc::vec::Vec;
use core::iter;

use arrayvec::ArrayVec;

use super::{lookup::ClassLookup, projection::Projection, sequence::Sequence};
use crate::{Direction, Grid, Solution, TableError, format::Entries};

/// Boards that are walked in turn, so that they wait for memory together.
const LANES: usize = 16;

/// The blank's row and column have at most this many other cells, on 2x8.
const MAX_MOVES: usize = 8;

/// A board, as the table knows it.
#[derive(Clone, Copy)]
struct Position {
    sequence: Sequence,
    rank: usize,
    /// The user's cell.
    blank: usize,
}

/// A move, and the board that it leads to.
#[derive(Clone, Copy)]
struct Neighbour {
    direction: Direction,
    tiles: usize,
    position: Position,
}

/// One board's way to the goal.
struct Walk {
    steps: Vec<Direction>,
    distance: usize,
    moves_left: usize,
    /// Where it may go next. Their entries are on their way into the cache.
    neighbours: ArrayVec<Neighbour, MAX_MOVES>,
}

/// What the walks of a batch share.
struct Walker<'a> {
    lookup: &'a ClassLookup,
    projection: &'a Projection,
    entries: Entries<'a>,
    /// By the user's cell and direction, the next cell.
    next_cells: Vec<[Option<usize>; 4]>,
}

impl ClassLookup {
    /// A shortest path for each solvable board, if the table is complete.
    pub fn paths(
        &self,
        entries: Entries<'_>,
        boards: &[Grid],
    ) -> Result<Vec<Solution>, TableError> {
        let walker = Walker::new(self, entries);
        let mut paths = Vec::with_capacity(boards.len());
        for boards in boards.chunks(LANES) {
            let mut walks = ArrayVec::<Walk, LANES>::new();
            for board in boards {
                walks.push(walker.start(board)?);
            }
            while walks.iter().any(|walk| walk.moves_left > 0) {
                for walk in walks.iter_mut().filter(|walk| walk.moves_left > 0) {
                    walker.advance(walk)?;
                }
            }
            for (walk, &board) in walks.into_iter().zip(boards) {
                paths.push(walker.finish(walk, board)?);
            }
        }
        Ok(paths)
    }
}

impl<'a> Walker<'a> {
    fn new(lookup: &'a ClassLookup, entries: Entries<'a>) -> Self {
        let size = lookup.puzzle.size();
        let around = |cell| Direction::ALL.map(|direction| size.neighbour(cell, direction));
        let next_cells = (0..size.cells()).map(around).collect();
        Self { lookup, projection: &lookup.projections[0], entries, next_cells }
    }

    fn start(&self, board: &Grid) -> Result<Walk, TableError> {
        let distance = self.lookup.at_least(self.entries, board)?;
        let mut walk = Walk {
            // Few moves slide more than two tiles.
            steps: Vec::with_capacity(2 * distance),
            distance,
            moves_left: distance,
            neighbours: ArrayVec::new(),
        };
        let sequence = self.lookup.sequence(self.projection, board);
        let rank = self.lookup.index.rank(sequence);
        self.list_neighbours(&mut walk, Position { sequence, rank, blank: board.blank() });
        Ok(walk)
    }

    /// Takes the first move that leads nearer.
    #[inline]
    fn advance(&self, walk: &mut Walk) -> Result<(), TableError> {
        walk.moves_left -= 1;
        let nearer = self.first_at(walk.moves_left, &walk.neighbours)?;
        walk.steps.extend(iter::repeat_n(nearer.direction, nearer.tiles));
        self.list_neighbours(walk, nearer.position);
        Ok(())
    }

    #[inline]
    fn first_at(&self, distance: usize, neighbours: &[Neighbour]) -> Result<Neighbour, TableError> {
        for &neighbour in neighbours {
            if usize::from(self.entries.byte(self.entry(neighbour.position))?) == distance {
                return Ok(neighbour);
            }
        }
        Err(TableError::Entries)
    }

    /// Lists the moves from where a walk has come to, but for those that go back.
    fn list_neighbours(&self, walk: &mut Walk, from: Position) {
        let back = walk.steps.last().map(|step| step.opposite());
        let most_tiles = usize::from(self.lookup.puzzle.metric().reach());
        walk.neighbours.clear();
        for direction in Direction::ALL {
            if Some(direction) == back {
                continue;
            }
            let mut position = from;
            for tiles in 1..most_tiles + 1 {
                let Some(next) = self.step(position, direction) else { break };
                position = next;
                self.entries.prefetch(self.entry(position));
                walk.neighbours.push(Neighbour { direction, tiles, position });
            }
        }
    }

    #[inline(always)]
    fn step(&self, from: Position, direction: Direction) -> Option<Position> {
        let blank = self.next_cells[from.blank][direction as usize]?;
        let sequence = self.projection.after(from.sequence, from.blank, direction);
        let rank =
            if sequence == from.sequence { from.rank } else { self.lookup.index.rank(sequence) };
        Some(Position { sequence, rank, blank })
    }

    #[inline(always)]
    fn entry(&self, position: Position) -> usize {
        let cells = self.next_cells.len();
        position.rank * cells + self.projection.cell(position.blank)
    }

    /// The finished walk's path, once it is seen to solve the board.
    fn finish(&self, walk: Walk, mut board: Grid) -> Result<Solution, TableError> {
        for &step in &walk.steps {
            board.step(step);
        }
        // Only wrong entries give the distance 0 to any other board.
        if !self.lookup.puzzle.is_met_by(&board) {
            return Err(TableError::Entries);
        }
        Ok(Solution::new(walk.steps, self.lookup.puzzle.metric(), walk.distance))
    }
}
