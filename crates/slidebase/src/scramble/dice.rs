use std::array::from_fn;

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{RngCore, SeedableRng},
};
use slidebase_core::limits::MAX_CELLS;

use crate::{Error, Grid};

/// Users rely on what a seed gives, so nothing here may change; a test pins it.
#[derive(Clone)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            // Lemire's method: the few rolls that would favour some results are thrown away.
            let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
            if scaled as u64 >= bound || scaled as u64 >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// A uniform board from one half, other than the goal.
    pub fn board(&mut self, goal: &Grid, solvable: bool) -> Result<Grid, Error> {
        loop {
            let mut tiles: [u8; MAX_CELLS] = from_fn(|tile| tile as u8);
            let tiles = &mut tiles[..goal.size().cells()];
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, self.below(last + 1));
            }
            let mut board = Grid::new(goal.size(), tiles)?;
            if board.can_reach(goal) != solvable {
                // Swapping tiles 1 and 2 pairs off the two halves, so the choice stays uniform.
                tiles
                    .iter_mut()
                    .filter(|tile| matches!(tile, 1 | 2))
                    .for_each(|tile| *tile = 3 - *tile);
                board = Grid::new(goal.size(), tiles)?;
            }
            if board != *goal {
                return Ok(board);
            }
        }
    }
}
