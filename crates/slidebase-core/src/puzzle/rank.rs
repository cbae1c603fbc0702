//! The Cantor rank of a board among all `n!` boards of its size.

use super::{
    board::Board,
    error::{Cause, InputError},
    size::Size,
};
use crate::limits::MAX_PACKED_CELLS;

/// `n!` for every number of packed cells.
pub const FACTORIALS: [u64; MAX_PACKED_CELLS + 1] = {
    let mut factorials = [1; MAX_PACKED_CELLS + 1];
    let mut n = 1;
    while n <= MAX_PACKED_CELLS {
        factorials[n] = factorials[n - 1] * n as u64;
        n += 1;
    }
    factorials
};

/// The numbers 0 to 15, one a nibble.
const ASCENDING: u64 = 0xfedc_ba98_7654_3210;

impl Board {
    /// The Cantor rank: the board's place among all `n!` boards of its size in dictionary order,
    /// the blank counting as the largest tile.
    ///
    /// ```
    /// # use slidebase_core as slidebase;
    /// use slidebase::Board;
    ///
    /// let board: Board = "1234567x8".parse()?;
    /// assert_eq!(board.rank(), 1);
    /// assert_eq!(Board::unrank(board.size(), 1)?, board);
    /// # Ok::<(), slidebase::InputError>(())
    /// ```
    pub fn rank(self) -> u64 {
        let cells = self.size().cells();
        // Nibble `v` counts the values below `v` that are still to come.
        let mut smaller_left = ASCENDING;
        let mut rank = 0;
        for (cell, tile) in self.tiles().enumerate() {
            let value = if tile == 0 { cells - 1 } else { usize::from(tile) - 1 };
            let digit = smaller_left >> (4 * value) & 15;
            rank += digit * FACTORIALS[cells - 1 - cell];
            smaller_left -= 0x1111_1111_1111_1110 << (4 * value);
        }
        rank
    }

    /// The board with this [rank](Board::rank), which must be less than `n!`.
    pub fn unrank(size: Size, mut rank: u64) -> Result<Self, InputError> {
        let cells = size.packed()?.cells();
        let last = FACTORIALS[cells] - 1;
        if rank > last {
            return Err(Cause::RankTooLarge { size: size.into(), last }.into());
        }
        let mut unused = ASCENDING;
        let mut nibbles = 0;
        for cell in 0..cells {
            // Each digit of the rank picks one of the unused values.
            let weight = FACTORIALS[cells - 1 - cell];
            let shift = 4 * (rank / weight);
            rank %= weight;
            let value = unused >> shift & 15;
            let smaller = (1 << shift) - 1;
            unused = (unused & smaller) | (unused >> 4 & !smaller);

            let tile = if value as usize == cells - 1 { 0 } else { value + 1 };
            nibbles |= tile << (4 * cell);
        }
        Ok(Self::trusted(size, nibbles))
    }
}
