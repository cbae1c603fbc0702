//! The halved index of the order of a board's tiles, as `order` defines it.

use core::array::from_fn;

#[cfg(all(feature = "std", target_arch = "x86_64"))]
use super::ranking_avx::AvxRanking;
use super::{frame::Frame, order};
use crate::limits::MAX_COMPLETE_CELLS;

/// Added for each inversion, so that the top bit of a sum is the parity of the order.
pub const INVERSION: u32 = 1 << 31;

/// Finds the index of a user's board without first turning it into the stored frame.
///
/// It reads the cells from last to first, and keeps a word with a *counter* for each stored tile: a
/// nibble that says how many smaller tiles it has met. When it meets the tile, that is its digit.
#[derive(Clone, Debug)]
pub struct Ranking {
    cells: usize,
    /// The bit offset of each stored cell in a user's board.
    cell_offsets: [u8; MAX_COMPLETE_CELLS],
    /// For each user's tile, the bit offset of its counter: four times its stored name.
    counter_offsets: [u8; 16],
    /// For each user's tile, a one in the counter of each larger tile.
    increments: [u64; 16],
    /// For each user's tile, the weight of its digit, plus `INVERSION`.
    weights: [u32; 16],
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    vector: Option<AvxRanking>,
}

impl Ranking {
    pub fn new(frame: &Frame) -> Self {
        let increment = |tile| match frame.tile(tile) {
            0 => 0,
            stored => 0x1111_1111_1111_1110 << (4 * stored),
        };
        Self {
            cells: frame.shape().size.cells(),
            cell_offsets: from_fn(|stored| 4 * frame.user_cell(stored) as u8),
            counter_offsets: from_fn(|tile| 4 * frame.tile(tile) as u8),
            increments: from_fn(increment),
            weights: from_fn(|tile| INVERSION | order::count(frame.tile(tile).saturating_sub(1))),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            vector: AvxRanking::new(frame),
        }
    }

    /// The index of a user's board, plus `INVERSION` if its order is odd.
    #[inline(always)]
    pub fn index(&self, board: u64) -> u32 {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if let Some(vector) = &self.vector {
            return vector.index(board);
        }
        self.portable_index(board)
    }

    /// A user's board of `CELLS` cells in the stored frame.
    #[inline(always)]
    pub fn stored<const CELLS: usize>(&self, board: u64) -> u64 {
        let mut times_four = 0;
        for cell in 0..CELLS {
            let tile = board.wrapping_shr(self.cell_offsets[cell].into()) as usize & 15;
            times_four += u64::from(self.counter_offsets[tile]) << (4 * cell);
        }
        times_four / 4
    }

    fn portable_index(&self, board: u64) -> u32 {
        let mut counters = 0_u64;
        let mut sum = 0_u32;
        for &offset in self.cell_offsets[..self.cells].iter().rev() {
            let tile = board.wrapping_shr(offset.into()) as usize & 15;
            let digit = counters.wrapping_shr(self.counter_offsets[tile].into()) as u32 & 15;
            sum = sum.wrapping_add(digit.wrapping_mul(self.weights[tile]));
            counters += self.increments[tile];
        }
        sum
    }
}

#[cfg(all(test, feature = "std", target_arch = "x86_64"))]
mod tests {
    use std::io::{Write, stderr};

    use super::*;
    use crate::{Board, Size, puzzle::FACTORIALS};

    #[test]
    fn the_vector_path_agrees_with_the_portable_one() {
        if Ranking::new(&Frame::new("1230".parse().unwrap())).vector.is_none() {
            // Unlike `eprintln!`, this gets past the test harness.
            return writeln!(stderr(), "SKIPPED: this processor has no vector ranking").unwrap();
        }
        for (rows, columns) in [(2, 2), (2, 3), (4, 2), (3, 3), (2, 5), (3, 4), (4, 3), (6, 2)] {
            let size = Size::new(rows, columns).unwrap();
            let board =
                |n: u64| Board::unrank(size, n * 1_000_003 % FACTORIALS[size.cells()]).unwrap();
            for goal in (0..40).map(|n| board(n * 7919)) {
                let ranking = Ranking::new(&Frame::new(goal));
                for board in (0..2000).map(board) {
                    assert_eq!(
                        ranking.index(board.cells),
                        ranking.portable_index(board.cells),
                        "{board} to {goal}"
                    );
                }
            }
        }
    }
}
