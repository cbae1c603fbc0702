//! The AVX2 kernel. Its byte shuffle reaches only 16 bytes, so each 32 bits of a result take one shuffle
//! for each piece of the line.

use std::{arch::x86_64::*, array::from_fn};

use bytemuck::cast;

use super::operations::{Job, Operations, Shuffle, pieces_of};
use crate::line::LINE_WORDS;

/// Exists only on a CPU that has the instructions named below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_bits = is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        (has_bits && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<J: Job>(avx2: Avx2, job: J) -> J::Output {
            job.run(avx2)
        }
        // SAFETY: `self` shows that `detect` found these features.
        unsafe { compiled(self, job) }
    }
}

impl Operations for Avx2 {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe { shuffled(line, shuffle) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffled<const WORDS: usize>(line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
    let pieces = pieces_of(line);
    let zero = _mm256_setzero_si256();
    let (masks, _) = shuffle.masks.as_chunks::<32>();
    let mut halves = [0_u32; 2 * LINE_WORDS];
    for (at, half) in halves[..2 * WORDS].iter_mut().enumerate() {
        // Gather the byte that each of 32 bits comes from, and then test the bit in it.
        let mut bytes = zero;
        for (&piece, places) in pieces.iter().zip(&shuffle.pieces).take(WORDS.div_ceil(2)) {
            let (places, _) = places.as_chunks::<32>();
            let piece = _mm256_broadcastsi128_si256(cast(piece));
            bytes = _mm256_or_si256(bytes, _mm256_shuffle_epi8(piece, cast(places[at])));
        }
        let bits = _mm256_and_si256(bytes, cast(masks[at]));
        *half = !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, zero)) as u32;
    }
    from_fn(|word| u64::from(halves[2 * word]) | u64::from(halves[2 * word + 1]) << 32)
}
