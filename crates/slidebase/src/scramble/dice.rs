use std::array::from_fn;

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{RngCore, SeedableRng},
};
use slidebase_core::{limits::MAX_CELLS, puzzle::Target};

use crate::{Error, Grid};

/// Users rely on what a seed gives, so nothing here may change; a test pins it.
#[derive(Clone)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Dice whose rolls have nothing to do with these, or with those of another `number`.
    pub fn branch(&self, number: u64) -> Self {
        Self::new(self.0.clone().next_u64().wrapping_add(number))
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

    /// The numbers below `count`, shuffled, and then others.
    fn order(&mut self, count: usize) -> [u8; MAX_CELLS] {
        let mut order = from_fn(|number| number as u8);
        for last in (1..count).rev() {
            order.swap(last, self.below(last + 1));
        }
        order
    }

    /// A uniform board that does not meet a target, and can reach it or cannot.
    pub fn alike(&mut self, target: &Target, solvable: bool) -> Result<Grid, Error> {
        // Where there is any such board, at least one in 16 is.
        let mut boards = (0..4096)
            .map(|_| self.order(target.example.size().cells()))
            .map(|order| target.example.rearranged(|cell| order[cell].into()));
        let none = if solvable {
            "every board meets this goal"
        } else {
            "with this goal every board is solvable"
        };
        boards
            .find(|board| target.is_reached_from(board) == solvable && !target.is_met_by(board))
            .ok_or_else(|| Error::unsupported(none))
    }

    /// A uniform board from one half, other than the goal.
    pub fn board(&mut self, goal: &Grid, solvable: bool) -> Result<Grid, Error> {
        loop {
            let tiles = &mut self.order(goal.size().cells())[..goal.size().cells()];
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
