//! The halved index of a board's tiles, with a vector path beside the portable one.

use core::array::from_fn;

use super::{frame::Frame, order};
use crate::limits::MAX_COMPLETE_CELLS;

/// Added for each inversion, so that the top bit of a sum is the parity of the order.
pub const INVERSION: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub struct Ranking {
    cells: usize,
    /// The offset of each stored cell in a user's board.
    offsets: [u8; MAX_COMPLETE_CELLS],
    /// For each user's tile: its counter's offset, a one in each larger tile's counter, and its
    /// weight together with `INVERSION`.
    counters: [u8; 16],
    larger: [u64; 16],
    weights: [u32; 16],
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    vector: Option<avx::Ranking>,
}

impl Ranking {
    pub fn new(frame: &Frame) -> Self {
        Self {
            cells: frame.shape().size.cells(),
            offsets: from_fn(|stored| 4 * frame.user_cell(stored) as u8),
            counters: from_fn(|tile| 4 * frame.tile(tile) as u8),
            larger: from_fn(|tile| {
                if tile == 0 { 0 } else { 0x1111_1111_1111_1110 << (4 * frame.tile(tile)) }
            }),
            weights: from_fn(|tile| INVERSION | order::count(frame.tile(tile).saturating_sub(1))),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            vector: avx::Ranking::new(frame),
        }
    }

    /// The index of a user's board, plus `INVERSION` if its order is odd.
    #[inline(always)]
    pub fn index(&self, board: u64) -> u32 {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if let Some(vector) = &self.vector {
            return vector.index(board);
        }
        self.portable(board)
    }

    /// A user's board in the stored frame.
    #[inline(always)]
    pub fn stored<const CELLS: usize>(&self, board: u64) -> u64 {
        let counter = |offset: u8| self.counters[board.wrapping_shr(offset.into()) as usize & 15];
        (0..CELLS).map(|cell| u64::from(counter(self.offsets[cell])) << (4 * cell)).sum::<u64>() / 4
    }

    fn portable(&self, board: u64) -> u32 {
        // Nibble `t` counts the tiles seen so far that are smaller than stored tile `t`.
        let (mut smaller, mut sum) = (0_u64, 0_u32);
        for &offset in self.offsets[..self.cells].iter().rev() {
            let tile = board.wrapping_shr(offset.into()) as usize & 15;
            let digit = smaller.wrapping_shr(self.counters[tile].into()) as u32 & 15;
            sum = sum.wrapping_add(digit.wrapping_mul(self.weights[tile]));
            smaller += self.larger[tile];
        }
        sum
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod avx {
    use core::{arch::x86_64::*, array::from_fn};

    use super::Frame;

    /// Exists only on a CPU with AVX. It works on one byte a cell.
    #[derive(Clone, Debug)]
    pub struct Ranking {
        /// The user's cell for each stored one. Past the end, a value that shuffles in a zero.
        cells: [u8; 16],
        /// 16 minus the stored name of each user's tile, so that the blank and the padding, at 0, never
        /// count as a smaller tile.
        names: [u8; 16],
        is_small: bool,
    }

    /// A tile's weight is too large for a byte, so each is a byte times 1, 360 or 181,440. They are
    /// listed by the names above: from the blank, and then from tile 15 down.
    const WEIGHTS: [[u8; 16]; 3] = [
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 60, 12, 3, 1, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 56, 7, 1, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 10, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];

    impl Ranking {
        pub fn new(frame: &Frame) -> Option<Self> {
            let count = frame.shape().size.cells();
            (crate::cpu::allows(crate::cpu::Level::Vector) && is_x86_feature_detected!("avx")).then(
                || Self {
                    cells: from_fn(|stored| {
                        if stored < count { frame.user_cell(stored) as u8 } else { 0x80 }
                    }),
                    names: from_fn(|tile| (16 - frame.tile(tile) as u8) % 16),
                    is_small: count <= 9,
                },
            )
        }

        #[inline(always)]
        pub fn index(&self, board: u64) -> u32 {
            // SAFETY: `self` shows that `new` found AVX.
            unsafe { self.rank(board) }
        }

        #[target_feature(enable = "avx")]
        fn rank(&self, board: u64) -> u32 {
            let packed = _mm_cvtsi64_si128(board as i64);
            let bytes = _mm_and_si128(
                _mm_unpacklo_epi8(packed, _mm_srli_epi16::<4>(packed)),
                _mm_set1_epi8(15),
            );
            let tiles =
                _mm_shuffle_epi8(load(&self.names), _mm_shuffle_epi8(bytes, load(&self.cells)));

            let mut digits = _mm_setzero_si128();
            macro_rules! count_smaller {
                ($($cells_later:literal)*) => {
                    $(digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(_mm_srli_si128::<$cells_later>(tiles), tiles));)*
                };
            }
            let weighed = |digits, class: usize, scale| {
                let weights = _mm_shuffle_epi8(load(&WEIGHTS[class]), tiles);
                _mm_madd_epi16(_mm_maddubs_epi16(digits, weights), _mm_set1_epi16(scale))
            };
            count_smaller!(1 2 3 4 5 6 7 8);
            let mut sum = _mm_setzero_si128();
            if !self.is_small {
                count_smaller!(9 10 11);
                sum = _mm_slli_epi32::<3>(weighed(digits, 2, (181_440 / 8) as i16));
            }
            // The sign of a name clears the blank's digit.
            let inversions = _mm_sad_epu8(_mm_sign_epi8(digits, tiles), _mm_setzero_si128());
            sum = _mm_add_epi32(sum, _mm_slli_epi32::<31>(inversions));
            sum = _mm_add_epi32(sum, _mm_add_epi32(weighed(digits, 0, 1), weighed(digits, 1, 360)));
            sum = _mm_add_epi32(sum, _mm_srli_si128::<8>(sum));
            _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128::<4>(sum))) as u32
        }
    }

    #[inline]
    #[target_feature(enable = "avx")]
    fn load(bytes: &[u8; 16]) -> __m128i {
        let bits = u128::from_le_bytes(*bytes);
        _mm_set_epi64x((bits >> 64) as i64, bits as i64)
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
                        ranking.portable(board.cells),
                        "{board} to {goal}"
                    );
                }
            }
        }
    }
}
