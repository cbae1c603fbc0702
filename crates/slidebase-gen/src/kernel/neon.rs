//! One table look-up gathers a byte for each of 16 bits from the whole line.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::operations::{Operations, Shuffle, pieces_of};

#[derive(Clone, Copy)]
pub struct Neon;

impl Operations for Neon {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        // SAFETY: this module is compiled only where the target has NEON.
        unsafe { shuffled(line, shuffle) }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn shuffled<const WORDS: usize>(line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
    let ([a, b, c], weights) = (pieces_of(line).map(cast), cast([0x8040_2010_0804_0201_u64; 2]));
    let (bytes, masks) = (shuffle.bytes.as_chunks::<16>().0, shuffle.masks.as_chunks::<16>().0);
    let sixteen = |at: usize| {
        vandq_u8(
            vtstq_u8(vqtbl3q_u8(uint8x16x3_t(a, b, c), cast(bytes[at])), cast(masks[at])),
            weights,
        )
    };
    // Three pairwise sums turn eight weighted bytes into one.
    std::array::from_fn(|word| {
        let [low, high] =
            [4 * word, 4 * word + 2].map(|at| vpaddq_u8(sixteen(at), sixteen(at + 1)));
        let quarters = vpaddq_u8(low, high);
        cast::<_, [u64; 2]>(vpaddq_u8(quarters, quarters))[0]
    })
}
