//! The WebAssembly kernel. Its swizzle reaches 16 bytes, so each 16 bits of a result take one swizzle for
//! each piece of the line.

use std::{arch::wasm32::*, array::from_fn};

use bytemuck::cast;

use super::operations::{Operations, Shuffle, pieces_of};

#[derive(Clone, Copy)]
pub struct Simd128;

impl Operations for Simd128 {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        let pieces = pieces_of(line);
        let zero = u8x16_splat(0);
        let (masks, _) = shuffle.masks.as_chunks::<16>();
        // Gathers the byte that each of 16 bits comes from, and then tests the bit in it.
        let sixteen_bits = |at: usize| {
            let mut bytes = zero;
            for (&piece, places) in pieces.iter().zip(&shuffle.pieces).take(WORDS.div_ceil(2)) {
                let (places, _) = places.as_chunks::<16>();
                bytes = v128_or(bytes, u8x16_swizzle(cast(piece), cast(places[at])));
            }
            let bits = v128_and(bytes, cast(masks[at]));
            u64::from(!u8x16_bitmask(u8x16_eq(bits, zero)))
        };
        from_fn(|word| {
            (0..4).fold(0, |bits, part| bits | sixteen_bits(4 * word + part) << (16 * part))
        })
    }
}
