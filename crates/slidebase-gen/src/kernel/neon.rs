//! The NEON kernel. One table look-up gathers a byte for each of 16 bits from the whole line.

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
    let [first, second, third]: [uint8x16_t; 3] = pieces_of(line).map(cast);
    let table = uint8x16x3_t(first, second, third);
    let weights: uint8x16_t = cast([0x8040_2010_0804_0201_u64; 2]);
    let (places, _) = shuffle.bytes.as_chunks::<16>();
    let (masks, _) = shuffle.masks.as_chunks::<16>();
    // A byte for each of 16 bits of the result: the bit's weight if it is set, and otherwise 0.
    let weighted_bits = |at: usize| {
        let bytes = vqtbl3q_u8(table, cast(places[at]));
        vandq_u8(vtstq_u8(bytes, cast(masks[at])), weights)
    };
    // Three pairwise sums turn eight weighted bytes into one.
    std::array::from_fn(|word| {
        let low = vpaddq_u8(weighted_bits(4 * word), weighted_bits(4 * word + 1));
        let high = vpaddq_u8(weighted_bits(4 * word + 2), weighted_bits(4 * word + 3));
        let quarters = vpaddq_u8(low, high);
        cast::<_, [u64; 2]>(vpaddq_u8(quarters, quarters))[0]
    })
}
