//! `Ranking::index` with AVX: a byte for each cell, and all digits counted at once.

use core::{arch::x86_64::*, array::from_fn};

use super::frame::Frame;
use crate::cpu::{self, Level};

/// Makes a byte shuffle give zero.
const NO_CELL: u8 = 0x80;

/// A tile's weight is too large for a byte, so it is a byte in one of these rows times that row's
/// scale. The columns follow `AvxRanking::keys`: the blank, and then from tile 15 down.
const WEIGHTS: [[u8; 16]; 3] = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 60, 12, 3, 1, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 56, 7, 1, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 10, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
];

/// The scales are 1, 360 and 181,440. The last is too large for 16 bits, so its products are
/// multiplied by 8 afterwards.
const SCALES: [i16; 3] = [1, 360, (181_440 / 8) as i16];

/// Exists only on a CPU with AVX.
#[derive(Clone, Debug)]
pub struct AvxRanking {
    /// The user's cell for each stored one, and `NO_CELL` past the end.
    cells: [u8; 16],
    /// For each user's tile, 16 minus its stored name. A smaller tile has a greater key, and the
    /// blank and the padding have 0, so they never count as smaller tiles.
    keys: [u8; 16],
    has_over_nine_cells: bool,
}

impl AvxRanking {
    pub fn new(frame: &Frame) -> Option<Self> {
        if !cpu::allows(Level::Vector) || !is_x86_feature_detected!("avx") {
            return None;
        }
        let count = frame.shape().size.cells();
        let user_cell =
            |stored| if stored < count { frame.user_cell(stored) as u8 } else { NO_CELL };
        Some(Self {
            cells: from_fn(user_cell),
            keys: from_fn(|tile| (16 - frame.tile(tile) as u8) % 16),
            has_over_nine_cells: count > 9,
        })
    }

    #[inline(always)]
    pub fn index(&self, board: u64) -> u32 {
        // SAFETY: `self` shows that `new` found AVX.
        unsafe { self.index_with_avx(board) }
    }

    #[target_feature(enable = "avx")]
    fn index_with_avx(&self, board: u64) -> u32 {
        // Spread the nibbles into bytes, put them in stored order, and give each tile its key.
        let packed = _mm_cvtsi64_si128(board as i64);
        let spread = _mm_unpacklo_epi8(packed, _mm_srli_epi16::<4>(packed));
        let tiles = _mm_and_si128(spread, _mm_set1_epi8(15));
        let keys = _mm_shuffle_epi8(load(&self.keys), _mm_shuffle_epi8(tiles, load(&self.cells)));

        // Each cell's digit counts the later cells with a greater key. A true comparison gives -1.
        let mut digits = _mm_setzero_si128();
        macro_rules! count_smaller {
            ($($cells_later:literal)*) => {$(
                let later = _mm_srli_si128::<$cells_later>(keys);
                digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(later, keys));
            )*};
        }
        let weighed = |digits, row: usize| {
            let weights = _mm_shuffle_epi8(load(&WEIGHTS[row]), keys);
            _mm_madd_epi16(_mm_maddubs_epi16(digits, weights), _mm_set1_epi16(SCALES[row]))
        };
        count_smaller!(1 2 3 4 5 6 7 8);
        let mut sums = _mm_setzero_si128();
        if self.has_over_nine_cells {
            count_smaller!(9 10 11);
            sums = _mm_slli_epi32::<3>(weighed(digits, 2));
        }

        // The parity goes into the top bit. The sign of its key clears the blank's digit.
        let inversions = _mm_sad_epu8(_mm_sign_epi8(digits, keys), _mm_setzero_si128());
        sums = _mm_add_epi32(sums, _mm_slli_epi32::<31>(inversions));
        sums = _mm_add_epi32(sums, _mm_add_epi32(weighed(digits, 0), weighed(digits, 1)));

        // Add the four sums up.
        sums = _mm_add_epi32(sums, _mm_srli_si128::<8>(sums));
        sums = _mm_add_epi32(sums, _mm_srli_si128::<4>(sums));
        _mm_cvtsi128_si32(sums) as u32
    }
}

#[inline]
#[target_feature(enable = "avx")]
fn load(bytes: &[u8; 16]) -> __m128i {
    let bits = u128::from_le_bytes(*bytes);
    _mm_set_epi64x((bits >> 64) as i64, bits as i64)
}
