//! WebAssembly's swizzle reaches 16 bytes, so each 16 bits of a result take one for each piece of the line.

use std::{arch::wasm32::*, array::from_fn};

use bytemuck::cast;

use super::operations::{Operations, Shuffle, pieces_of};

#[derive(Clone, Copy)]
pub struct Simd128;

impl Operations for Simd128 {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        let (pieces, zero) = (pieces_of(line), u8x16_splat(0));
        let sixteen = |at: usize| {
            let gather = |piece: usize| {
                u8x16_swizzle(
                    cast(pieces[piece]),
                    cast(shuffle.pieces[piece].as_chunks::<16>().0[at]),
                )
            };
            let bytes =
                (0..WORDS.div_ceil(2)).map(gather).fold(zero, |all, part| v128_or(all, part));
            u64::from(!u8x16_bitmask(u8x16_eq(
                v128_and(bytes, cast(shuffle.masks.as_chunks::<16>().0[at])),
                zero,
            )))
        };
        from_fn(|word| (0..4).fold(0, |bits, part| bits | sixteen(4 * word + part) << (16 * part)))
    }
}
