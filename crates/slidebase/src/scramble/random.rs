//! Seeded random numbers and boards, the same on every platform.

use std::array::from_fn;

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{RngCore, SeedableRng},
};
use slidebase_core::{
    limits::MAX_CELLS,
    puzzle::{Puzzle, raw},
};

use crate::{Error, Grid, refusal::NoScramble};

/// Where any board of a goal with alike tiles qualifies, at least one in 16 does. So if none of this
/// many does, there is none.
const MOST_ALIKE_DRAWS: usize = 4096;

const TRIAL_SEED: u64 = 0x5eed;

#[derive(Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The stream of a trial that decides whether a request is refused.
    pub fn for_trials() -> Self {
        Self::new(TRIAL_SEED)
    }

    /// A stream that has nothing to do with this one, or with that of another `number`.
    pub fn branch(&self, number: u64) -> Self {
        Self::new(self.0.clone().next_u64().wrapping_add(number))
    }

    /// A uniform number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            // Lemire's method: the few draws that would favour some results are thrown away.
            let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = scaled as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// A uniform board that does not meet a goal, and that can reach it or cannot.
    pub fn board(&mut self, puzzle: &Puzzle, solvable: bool) -> Result<Grid, Error> {
        if puzzle.is_one_board() {
            self.board_of_distinct_tiles(puzzle.example(), solvable)
        } else {
            self.board_of_alike_tiles(puzzle, solvable)
        }
    }

    /// A uniform board that meets the goal of `kept`, and can reach that of `puzzle` but does not meet it.
    pub fn board_keeping(&mut self, puzzle: &Puzzle, kept: &Puzzle) -> Result<Grid, Error> {
        let mut homes: Vec<_> = (0..puzzle.size().cells()).collect();
        homes.sort_by_key(|&cell| kept.class_at(cell));
        for _ in 0..MOST_ALIKE_DRAWS {
            let mut sources = [0; MAX_CELLS];
            for class in homes.chunk_by(|&one, &other| kept.class_at(one) == kept.class_at(other)) {
                let order = self.permutation(class.len());
                for (&cell, &place) in class.iter().zip(&order) {
                    sources[cell] = class[usize::from(place)];
                }
            }
            let board = raw::rearranged(kept.example(), |cell| sources[cell]);
            if puzzle.is_reached_from(&board) && !puzzle.is_met_by(&board) {
                return Ok(board);
            }
        }
        Err(NoScramble::NothingToShuffle.into())
    }

    /// The board with three of its tiles in each other's places, which leaves it as solvable as it was.
    pub fn rotate_three_tiles(&mut self, board: &Grid) -> Grid {
        let places = self.permutation(board.size().cells() - 1);
        let cell_at =
            |place: u8| usize::from(place) + usize::from(usize::from(place) >= board.blank());
        let cells = [places[0], places[1], places[2]].map(cell_at);
        let source =
            |cell| cells.iter().position(|&own| own == cell).map_or(cell, |at| cells[(at + 1) % 3]);
        raw::rearranged(board, source)
    }

    /// The numbers below `count`, shuffled, and then the others.
    fn permutation(&mut self, count: usize) -> [u8; MAX_CELLS] {
        let mut numbers = from_fn(|number| number as u8);
        for last in (1..count).rev() {
            numbers.swap(last, self.below(last + 1));
        }
        numbers
    }

    fn board_of_alike_tiles(&mut self, goal: &Puzzle, solvable: bool) -> Result<Grid, Error> {
        for _ in 0..MOST_ALIKE_DRAWS {
            let cells = self.permutation(goal.size().cells());
            let board = raw::rearranged(goal.example(), |cell| cells[cell].into());
            if goal.is_reached_from(&board) == solvable && !goal.is_met_by(&board) {
                return Ok(board);
            }
        }
        Err(if solvable { NoScramble::AllSolved } else { NoScramble::AllSolvable }.into())
    }

    fn board_of_distinct_tiles(&mut self, goal: &Grid, solvable: bool) -> Result<Grid, Error> {
        let size = goal.size();
        loop {
            let tiles = &mut self.permutation(size.cells())[..size.cells()];
            let mut board = Grid::new(size, tiles)?;
            if board.can_reach(goal) != solvable {
                // Swapping tiles 1 and 2 pairs off the two halves, so the choice stays uniform.
                for tile in tiles.iter_mut().filter(|tile| matches!(tile, 1 | 2)) {
                    *tile = 3 - *tile;
                }
                board = Grid::new(size, tiles)?;
            }
            if board != *goal {
                return Ok(board);
            }
        }
    }
}
