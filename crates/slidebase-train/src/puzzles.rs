//! The puzzles that training plays.

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{RngCore, SeedableRng},
};
use serde::{Deserialize, Serialize};
use slidebase_core::{Direction, Grid, Size};

/// Of a hundred goals, how many have the blank in a corner, as most people's do. The others have it anywhere.
const CORNER_PERCENT: usize = 80;
/// Of a hundred boards, how many are a random walk from the goal. The others are shuffled.
const WALK_PERCENT: usize = 20;
/// Half the walks have at most this many steps, and the others at most `LONG_WALK_A_CELL` for each cell.
const SHORT_WALK: usize = 80;
const LONG_WALK_A_CELL: usize = 8;

/// Seeded random choices, which are the same on every platform.
#[derive(Serialize, Deserialize)]
pub struct Random(Pcg64Mcg);

/// A board, and a goal that it can reach.
pub struct Puzzle {
    /// Where the path starts.
    pub board: Grid,
    /// Where it ends.
    pub goal: Grid,
}

impl Random {
    /// The choices of a seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Other choices, which these seed.
    pub fn branch(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f32 {
        if self.happens(50) { 1.0 } else { -1.0 }
    }

    /// A number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    /// A number from `least` to `most`.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// Whether something with this chance in a hundred happens.
    pub fn happens(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// A puzzle to learn from.
    pub fn puzzle(&mut self, size: Size) -> Puzzle {
        let goal = self.goal(size);
        if !self.happens(WALK_PERCENT) {
            return Puzzle { board: self.shuffle(&goal), goal };
        }
        let most_steps =
            if self.happens(50) { SHORT_WALK } else { LONG_WALK_A_CELL * size.cells() };
        let steps = self.between(1, most_steps);
        Puzzle { board: self.walk_from(&goal, steps), goal }
    }

    /// A goal to learn from.
    pub fn goal(&mut self, size: Size) -> Grid {
        let blank =
            if self.happens(CORNER_PERCENT) { size.cells() - 1 } else { self.below(size.cells()) };
        goal(size, blank)
    }

    /// Any board that can reach a goal, with equal chances.
    pub fn shuffle(&mut self, goal: &Grid) -> Grid {
        let mut tiles = goal.tiles().to_vec();
        loop {
            for last in 1..tiles.len() {
                tiles.swap(last, self.below(last + 1));
            }
            let board = Grid::new(goal.size(), &tiles).expect("it has the goal's tiles");
            if board.can_reach(goal) {
                return board;
            }
        }
    }

    /// The board after random steps, none of which undoes the one before.
    pub fn walk_from(&mut self, goal: &Grid, steps: usize) -> Grid {
        let mut board = *goal;
        let mut way_back = None;
        let mut taken = 0;
        while taken < steps {
            let step = Direction::ALL[self.below(4)];
            if let Some(next) = board.slide(step)
                && way_back != Some(step)
            {
                board = next;
                way_back = Some(step.opposite());
                taken += 1;
            }
        }
        board
    }
}

/// The goal with its tiles in order, and the blank in this cell.
pub fn goal(size: Size, blank: usize) -> Grid {
    let mut tiles: Vec<u8> = (1..=u8::MAX).take(size.cells() - 1).collect();
    tiles.insert(blank, 0);
    Grid::new(size, &tiles).expect("it has each tile once")
}
