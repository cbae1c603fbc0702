//! The heuristic for alike tiles that needs no table, at any size: the sum of each tile's distance to the
//! nearest home of its class.

use alloc::{vec, vec::Vec};

use super::{
    heuristic::{Child, Heuristic, Node},
    steps::MOST_WORDS,
};
use crate::{
    Grid, Metric, Size, TableError, assignment::assign_homes, limits::MAX_CELLS, puzzle::Puzzle,
};

/// To slide a tile on by another cell, the blank must first go round it, which takes two steps or four.
const LEAST_STEPS_A_CELL: usize = 3;

/// The distances to the homes of one goal's classes.
#[derive(Clone, Debug)]
pub struct NearestHome {
    goal: Puzzle,
    /// A row for each class, with an entry for each cell.
    distances: Vec<u8>,
}

/// A board, its sum of distances, and the steps that may follow it.
#[derive(Clone, Copy, Debug)]
pub struct State {
    tiles: [u8; MAX_CELLS],
    sum: u16,
    steps_left: u16,
}

impl NearestHome {
    /// The heuristic for a goal.
    pub fn new(goal: &Puzzle) -> Self {
        let size = goal.size();
        let mut distances = vec![u8::MAX; size.cells() * size.cells()];
        for home in 0..size.cells() {
            let row = &mut distances[usize::from(goal.class_at(home)) * size.cells()..];
            for (cell, nearest) in row[..size.cells()].iter_mut().enumerate() {
                *nearest = (*nearest).min(size.distance(cell, home) as u8);
            }
        }
        Self { goal: *goal, distances }
    }

    /// The goal.
    pub(crate) fn goal(&self) -> &Puzzle {
        &self.goal
    }

    /// The distance from a cell to the nearest home of a tile, or of the blank.
    #[inline]
    pub(crate) fn distance(&self, tile: u8, cell: usize) -> u8 {
        self.distances[usize::from(self.goal.class_of(tile)) * self.goal.size().cells() + cell]
    }

    /// The sum of the tiles' distances. No path has fewer steps, and it is 0 only where the goal is met.
    pub fn sum(&self, board: &Grid) -> usize {
        let cells = (0..board.size().cells()).filter(|&cell| cell != board.blank());
        cells.map(|cell| usize::from(self.distance(board.cells[cell], cell))).sum()
    }

    /// A lower bound in single-tile moves. It is at least the sum, and takes longer to work out.
    pub fn at_least(&self, board: &Grid) -> usize {
        self.steps_to_own_homes(board).max(self.steps_for_one_tile(board))
    }

    /// A lower bound in a metric, for a board that needs at least this many single steps.
    pub fn in_metric(&self, steps: usize, metric: Metric) -> usize {
        let size = self.goal.size();
        match metric {
            Metric::Stm => steps,
            Metric::Mtm => steps.div_ceil(size.rows().max(size.columns()) - 1),
        }
    }

    /// The least sum of distances if no two tiles share a home.
    fn steps_to_own_homes(&self, board: &Grid) -> usize {
        let size = board.size();
        let homes = assign_homes(board, &self.goal, |cell, home| size.distance(cell, home));
        let cells = (0..size.cells()).filter(|&cell| cell != board.blank());
        cells.map(|cell| size.distance(cell, homes[cell])).sum()
    }

    /// The most steps that it takes to reach one tile and to bring it home. Where a goal names few tiles,
    /// that is more than any sum of distances.
    fn steps_for_one_tile(&self, board: &Grid) -> usize {
        let mut most = 0;
        for (cell, &tile) in board.tiles().iter().enumerate() {
            let distance = usize::from(self.distance(tile, cell));
            if tile != 0 && distance > 0 {
                let first_slide = board.size().distance(board.blank(), cell);
                most = most.max(first_slide + LEAST_STEPS_A_CELL * (distance - 1));
            }
        }
        most
    }
}

impl Heuristic<MOST_WORDS> for NearestHome {
    type State = State;
    type Scratch = ();

    fn size(&self) -> Size {
        self.goal.size()
    }

    fn is_bound_zero(state: &State, _: usize) -> bool {
        state.sum == 0
    }

    fn is_goal(&self, state: &State) -> bool {
        state.sum == 0
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let sum = self.sum(board);
        let state = State { tiles: board.cells, sum: sum as u16, steps_left: length as u16 };
        Ok((sum <= length).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, MOST_WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, MOST_WORDS>],
        (): &mut (),
    ) -> Result<usize, TableError> {
        let mut kept = 0;
        for at in 0..children.len() {
            let child = children[at];
            let parent = &parents[usize::from(child.parent)].state;
            let from = usize::from(child.from);
            let to = usize::from(child.to);
            let tile = parent.tiles[from];
            let sum = parent.sum + u16::from(self.distance(tile, to))
                - u16::from(self.distance(tile, from));
            if sum >= parent.steps_left {
                continue;
            }
            let state = &mut out[kept].state;
            *state = State { sum, steps_left: parent.steps_left - 1, ..*parent };
            state.tiles.swap(from, to);
            children[kept] = child;
            kept += 1;
        }
        Ok(kept)
    }
}
