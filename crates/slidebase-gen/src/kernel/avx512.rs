//! The AVX-512 kernel. One instruction gathers a byte for each of 64 bits, and a second tests them.

use std::{arch::x86_64::*, array::from_fn};

use bytemuck::cast;

use super::operations::{Job, Operations, Shuffle};
use crate::line::{LINE_WORDS, Line};

/// Exists only on a CPU that has the instructions named below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Self(()))
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512vbmi,avx512vl,avx512vpopcntdq,bmi1,bmi2")]
        fn compiled<J: Job>(avx512: Avx512, job: J) -> J::Output {
            job.run(avx512)
        }
        // SAFETY: `self` shows that `detect` found these features.
        unsafe { compiled(self, job) }
    }
}

impl Operations for Avx512 {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        // SAFETY: `self` shows that the CPU has AVX-512 VBMI.
        unsafe { shuffled(line, shuffle) }
    }

    #[inline(always)]
    fn interleave(self, bits: &[Line; 8]) -> [[u8; 64]; LINE_WORDS] {
        // SAFETY: `self` shows that the CPU has AVX-512 VBMI.
        unsafe { interleaved(bits) }
    }
}

#[inline]
#[target_feature(enable = "avx512vbmi")]
fn shuffled<const WORDS: usize>(line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
    let line: __m512i = cast::<[u64; 8], _>(from_fn(|word| line.get(word).copied().unwrap_or(0)));
    let (places, _) = shuffle.bytes.as_chunks::<64>();
    let (masks, _) = shuffle.masks.as_chunks::<64>();
    from_fn(|word| {
        let bytes = _mm512_permutexvar_epi8(cast(places[word]), line);
        _mm512_test_epi8_mask(bytes, cast(masks[word]))
    })
}

#[inline]
#[target_feature(enable = "avx512vbmi")]
fn interleaved(bits: &[Line; 8]) -> [[u8; 64]; LINE_WORDS] {
    let mut words = [_mm512_setzero_si512(); LINE_WORDS];
    for (bit, line) in bits.iter().enumerate() {
        for (bytes, &word) in words.iter_mut().zip(line) {
            // The word says which of 64 bytes gain this bit.
            *bytes = _mm512_mask_add_epi8(*bytes, word, *bytes, _mm512_set1_epi8(1 << bit));
        }
    }
    cast(words)
}
