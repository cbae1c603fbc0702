//! The guide that needs no table, at any size: each tile's rows and columns from home, and two moves
//! for each tile that must leave its own line to let others of that line pass.

use super::round::{Child, Guide, Node};
use crate::{
    Grid, Metric, Size, TableError,
    limits::{MAX_CELLS, MAX_SEARCHED_STEPS, MAX_SIDE},
};

/// Rows are axis 0, and columns axis 1.
type Place = [u8; 2];

/// Manhattan distance with linear conflicts, to one goal.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    goal: Grid,
    /// By cell, and by the tile that belongs there. The blank belongs in no line.
    places: [Place; MAX_CELLS],
    homes: [Place; MAX_CELLS],
}

/// A board, and how many more moves may raise its bound.
#[derive(Clone, Copy, Debug)]
pub struct State {
    tiles: [u8; MAX_CELLS],
    slack: i16,
}

impl LinearConflict {
    /// The guide to a goal.
    pub fn new(goal: &Grid) -> Self {
        let (width, mut places, mut homes) = (goal.size().columns(), [[0; 2]; _], [[0; 2]; _]);
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            places[cell] = [(cell / width) as u8, (cell % width) as u8];
            homes[usize::from(tile)] = places[cell];
        }
        homes[0] = [u8::MAX; 2];
        Self { goal: *goal, places, homes }
    }

    /// The goal.
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// A lower bound in a metric, for a board that needs at least this many single steps.
    pub fn in_metric(&self, board: &Grid, steps: usize, metric: Metric) -> usize {
        let reaches = [board.size().rows() - 1, board.size().columns() - 1];
        let by_axis = || {
            self.steps(board)
                .iter()
                .zip(reaches)
                .map(|(steps, reach)| steps.div_ceil(reach))
                .sum::<usize>()
        };
        match metric {
            Metric::Stm => steps,
            Metric::Mtm => by_axis().max(steps.div_ceil(reaches[0].max(reaches[1]))),
        }
    }

    /// The fewest vertical steps, and the fewest horizontal ones.
    fn steps(&self, board: &Grid) -> [usize; 2] {
        let sides = [board.size().rows(), board.size().columns()];
        [0, 1].map(|axis| {
            let tiles = board.tiles().iter().zip(self.places).filter(|&(&tile, _)| tile != 0);
            let away: usize = tiles
                .map(|(&tile, place)| {
                    usize::from(self.homes[usize::from(tile)][axis].abs_diff(place[axis]))
                })
                .sum();
            away + 2
                * (0..sides[axis])
                    .map(|line| self.conflicts(&board.cells, axis, line as u8))
                    .sum::<usize>()
        })
    }

    /// The lower bound of a board of the goal's size.
    pub fn at_least(&self, board: &Grid) -> usize {
        self.steps(board).iter().sum()
    }

    /// How many of the tiles in a line that belong in it are not among the most that are in order.
    fn conflicts(&self, tiles: &[u8; MAX_CELLS], axis: usize, line: u8) -> usize {
        let (size, start) = (self.goal.size(), usize::from(line));
        let (first, stride, length) = match axis {
            0 => (start * size.columns(), 1, size.columns()),
            _ => (start, size.columns(), size.rows()),
        };
        // Patience sorting: a bit for the least home that ends a rising run of each length.
        let (mut ends, mut members) = (0_u32, 0);
        for at in 0..length {
            let home = self.homes[usize::from(tiles[(first + at * stride) % MAX_CELLS])];
            if home[axis] == line {
                let end = 1_u32 << (usize::from(home[1 - axis]) % MAX_SIDE);
                let later = ends & end.wrapping_neg();
                (ends, members) = (ends ^ (later & later.wrapping_neg()) | end, members + 1);
            }
        }
        members - ends.count_ones() as usize
    }
}

const WORDS: usize = MAX_SEARCHED_STEPS / 32;

impl Guide<WORDS> for LinearConflict {
    type State = State;
    type Scratch = ();

    fn size(&self) -> Size {
        self.goal.size()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.tiles.starts_with(self.goal.tiles())
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let slack = length.checked_sub(self.at_least(board));
        Ok(slack.map(|slack| State { tiles: board.cells, slack: (slack / 2) as i16 }))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        (): &mut (),
    ) -> Result<usize, TableError> {
        let mut kept = 0;
        for at in 0..children.len() {
            let (child, state) = (children[at], &mut out[kept].state);
            let (parent, [from, to]) = (
                &parents[usize::from(child.parent)].state,
                [child.from, child.to].map(usize::from),
            );
            let axis = usize::from(self.places[from][0] == self.places[to][0]);
            let home = self.homes[usize::from(parent.tiles[from])][axis];
            let [before, after] = [from, to].map(|cell| self.places[cell][axis].abs_diff(home));
            if parent.slack == 0 && after > before && before > 0 {
                continue;
            }
            *state = State { slack: parent.slack - i16::from(after > before), ..*parent };
            state.tiles.swap(from, to);
            // Only the tile's own line can change, as it leaves or enters it.
            if before.min(after) == 0 {
                state.slack += self.conflicts(&parent.tiles, axis, home) as i16
                    - self.conflicts(&state.tiles, axis, home) as i16;
            }
            children[kept] = child;
            kept += usize::from(state.slack >= 0);
        }
        Ok(kept)
    }
}
