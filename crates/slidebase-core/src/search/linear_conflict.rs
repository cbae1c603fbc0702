//! The heuristic that needs no table, at any size: Manhattan distance with linear conflicts.
//!
//! Manhattan distance adds up each tile's rows and columns from home. Tiles that are in their own row
//! or column, but in the wrong order, cannot pass each other. Each that must leave the line to let the
//! others by is a *conflict*, and adds two moves.

use super::{
    heuristic::{Child, Heuristic, Node},
    steps::MOST_WORDS,
};
use crate::{
    Grid, Metric, Size, TableError,
    limits::{MAX_CELLS, MAX_SIDE},
};

/// A row and a column, by their axes.
type Place = [u8; 2];

/// The axis whose lines are rows, and along which a vertical step moves.
const ROW: usize = 0;
const COLUMN: usize = 1;

/// The home of the blank, which belongs in no line.
const NOWHERE: Place = [u8::MAX; 2];

/// Manhattan distance with linear conflicts, to one goal.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    goal: Grid,
    /// By cell.
    places: [Place; MAX_CELLS],
    /// By tile.
    homes: [Place; MAX_CELLS],
}

/// A board, and its slack.
#[derive(Clone, Copy, Debug)]
pub struct State {
    tiles: [u8; MAX_CELLS],
    slack: i16,
}

impl LinearConflict {
    /// The heuristic for a goal.
    pub fn new(goal: &Grid) -> Self {
        let width = goal.size().columns();
        let mut places = [[0; 2]; _];
        let mut homes = [[0; 2]; _];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            places[cell] = [(cell / width) as u8, (cell % width) as u8];
            homes[usize::from(tile)] = places[cell];
        }
        homes[0] = NOWHERE;
        Self { goal: *goal, places, homes }
    }

    /// The lower bound of a board of the goal's size, in single-tile moves.
    pub fn at_least(&self, board: &Grid) -> usize {
        self.steps_along(board, ROW) + self.steps_along(board, COLUMN)
    }

    /// A lower bound in a metric, for a board that needs at least this many single steps.
    pub fn in_metric(&self, board: &Grid, steps: usize, metric: Metric) -> usize {
        if metric == Metric::Stm {
            return steps;
        }
        let longest_vertical = board.size().rows() - 1;
        let longest_horizontal = board.size().columns() - 1;
        let by_axis = self.steps_along(board, ROW).div_ceil(longest_vertical)
            + self.steps_along(board, COLUMN).div_ceil(longest_horizontal);
        by_axis.max(steps.div_ceil(longest_vertical.max(longest_horizontal)))
    }

    /// The fewest steps that change a tile's row, or its column.
    fn steps_along(&self, board: &Grid, axis: usize) -> usize {
        let mut steps = 0;
        for (&tile, place) in board.tiles().iter().zip(&self.places) {
            if tile != 0 {
                steps += usize::from(self.homes[usize::from(tile)][axis].abs_diff(place[axis]));
            }
        }
        let lines = if axis == ROW { board.size().rows() } else { board.size().columns() };
        for line in 0..lines {
            steps += 2 * self.conflicts(&board.cells, axis, line as u8);
        }
        steps
    }

    /// Of the tiles in a line that belong in it, how many must leave for the rest to be in order.
    fn conflicts(&self, tiles: &[u8; MAX_CELLS], axis: usize, line: u8) -> usize {
        let size = self.goal.size();
        let (first, stride, length) = match axis {
            ROW => (usize::from(line) * size.columns(), 1, size.columns()),
            _ => (usize::from(line), size.columns(), size.rows()),
        };
        // Patience sorting finds the longest rising run. `run_ends` has a bit for the least home that
        // ends a run of each length, and each tile replaces the next such home after its own.
        let mut run_ends = 0_u32;
        let mut members = 0;
        for at in 0..length {
            let home = self.homes[usize::from(tiles[(first + at * stride) % MAX_CELLS])];
            if home[axis] == line {
                let own = 1_u32 << (usize::from(home[1 - axis]) % MAX_SIDE);
                let later = run_ends & own.wrapping_neg();
                let next = later & later.wrapping_neg();
                run_ends = (run_ends ^ next) | own;
                members += 1;
            }
        }
        members - run_ends.count_ones() as usize
    }
}

impl Heuristic<MOST_WORDS> for LinearConflict {
    type State = State;
    type Scratch = ();

    fn size(&self) -> Size {
        self.goal.size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &State, steps_left: usize) -> bool {
        steps_left <= 2 * state.slack as usize
    }

    fn is_goal(&self, state: &State) -> bool {
        state.tiles.starts_with(self.goal.tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let spare_steps = length.checked_sub(self.at_least(board));
        Ok(spare_steps.map(|steps| State { tiles: board.cells, slack: (steps / 2) as i16 }))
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
            let axis = if self.places[from][ROW] == self.places[to][ROW] { COLUMN } else { ROW };
            let home = self.homes[usize::from(parent.tiles[from])][axis];
            let before = self.places[from][axis].abs_diff(home);
            let after = self.places[to][axis].abs_diff(home);
            // A step away from home needs slack, unless it ends a conflict by leaving the tile's line.
            if parent.slack == 0 && after > before && before > 0 {
                continue;
            }
            let state = &mut out[kept].state;
            *state = State { slack: parent.slack - i16::from(after > before), ..*parent };
            state.tiles.swap(from, to);
            // Only the tile's own line can change, as it leaves or enters it.
            if before.min(after) == 0 {
                state.slack += self.conflicts(&parent.tiles, axis, home) as i16;
                state.slack -= self.conflicts(&state.tiles, axis, home) as i16;
            }
            children[kept] = child;
            kept += usize::from(state.slack >= 0);
        }
        Ok(kept)
    }
}
