//! What the other slidebase crates need of the public types, and users do not.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::{alphabet::Alphabet, board::Board, grid::Grid, size::Size};
#[cfg(feature = "alloc")]
use super::{
    moves::{Direction, Metric},
    solution::Solution,
};

/// The board with these nibbles, which the caller has found to be a permutation.
#[inline]
pub fn board(size: Size, cells: u64, alphabet: Alphabet) -> Board {
    let mut board = Board::trusted(size, cells);
    board.alphabet = alphabet;
    board
}

/// How the board's text spelt its tiles.
pub fn alphabet(board: &Grid) -> Alphabet {
    board.alphabet
}

/// Whether some of a board's tiles have the same number.
pub fn has_identical_tiles(board: &Grid) -> bool {
    board.has_identical_tiles
}

/// The board with the tile of `from(cell)` in each cell, which must be a permutation of the cells.
pub fn rearranged(board: &Grid, from: impl Fn(usize) -> usize) -> Grid {
    board.rearranged(from)
}

/// The path with these steps, where none has fewer than `at_least` moves.
#[cfg(feature = "alloc")]
pub fn solution(steps: Vec<Direction>, metric: Metric, at_least: usize) -> Solution {
    Solution::new(steps, metric, at_least)
}

/// The board with the numbers of a goal that has a picture's own, and otherwise as it is.
pub fn numbered_as(mut board: Grid, goal: &Grid) -> Grid {
    if matches!(goal.alphabet, Alphabet::NumbersWithout(_)) {
        board.alphabet = goal.alphabet;
    }
    board
}

/// The same tiles in the same order, with the rows and the columns exchanged.
pub fn with_sides_exchanged(board: &Grid) -> Grid {
    let mut other = Grid::from_fn(board.size().transposed(), |cell| board.cells[cell]);
    other.alphabet = board.alphabet;
    other.has_identical_tiles = board.has_identical_tiles;
    other
}
