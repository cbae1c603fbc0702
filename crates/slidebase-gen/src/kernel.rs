//! The two operations on lines that gain from vector instructions, each beside its portable twin.

use std::array::from_fn;

use crate::lines::{LINE_BITS, Line};

/// Bits in a `Line`, spare ones included.
pub const LINE_ROOM: usize = 384;

/// A permutation of a line's bits.
#[repr(align(64))]
pub struct Shuffle {
    /// For each bit of the result: the byte that it comes from, and its mask there.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    bytes: [u8; LINE_ROOM],
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    masks: [u8; LINE_ROOM],
    /// For each bit of the source, where it goes.
    targets: [u16; LINE_ROOM],
}

impl Shuffle {
    /// The shuffle that takes each bit of the result, in turn, from these bits.
    pub(crate) fn new(sources: impl Iterator<Item = usize>) -> Self {
        let (mut bytes, mut masks, mut targets) = ([0; LINE_ROOM], [0; LINE_ROOM], [0; LINE_ROOM]);
        for (target, source) in sources.enumerate().take(LINE_BITS) {
            (bytes[target], masks[target], targets[source]) =
                ((source / 8) as u8, 1 << (source % 8), target as u16);
        }
        Self { bytes, masks, targets }
    }
}

pub trait Operations: Copy {
    /// The line, or the words of it that are used, with its bits permuted.
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS];

    /// A byte for each place in a line, whose bit `n` comes from `bits[n]`.
    fn interleave(self, bits: &[Line; 8]) -> [[u8; 64]; 6];
}

/// Work that is compiled once for each kernel. `run` must be `#[inline(always)]`, so that it takes
/// on the kernel's instruction set.
pub trait Job {
    type Output;

    fn run(self, operations: impl Operations) -> Self::Output;
}

/// The instructions that the generator uses. Every kernel makes the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kernel {
    #[cfg(target_arch = "x86_64")]
    avx512: Option<avx512::Avx512>,
}

impl Kernel {
    /// Plain Rust, for any CPU.
    pub fn portable() -> Self {
        Self::default()
    }

    /// The fastest that this CPU has.
    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx512: avx512::Avx512::detect(),
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.avx512 {
            return avx512.run(job);
        }
        job.run(Portable)
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        let mut shuffled = [0_u64; 8];
        for (&word, targets) in line.iter().zip(shuffle.targets.as_chunks::<64>().0) {
            for bit in ones(word) {
                let target = usize::from(targets[bit]);
                shuffled[target / 64 % 8] |= 1 << (target % 64);
            }
        }
        from_fn(|word| shuffled[word])
    }

    #[inline(always)]
    fn interleave(self, bits: &[Line; 8]) -> [[u8; 64]; 6] {
        from_fn(|word| {
            let mut bytes = [0; 64];
            for (byte, eight) in bytes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                *eight = transposed(u64::from_le_bytes(from_fn(|n| {
                    (bits[n][word] >> (8 * byte)) as u8
                })))
                .to_le_bytes();
            }
            bytes
        })
    }
}

/// Transposes an 8 by 8 matrix of bits, by swapping ever larger corners.
#[inline(always)]
fn transposed(matrix: u64) -> u64 {
    let corners =
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    corners.into_iter().fold(matrix, |matrix, (shift, mask)| {
        let differing = (matrix ^ matrix >> shift) & mask;
        matrix ^ differing ^ differing << shift
    })
}

/// The places of a word's set bits.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(place)
    })
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512 {
    use std::{arch::x86_64::*, array::from_fn};

    use bytemuck::cast;

    use super::{Job, Line, Operations, Shuffle};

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
        fn shuffle<const WORDS: usize>(
            self,
            line: &[u64; WORDS],
            shuffle: &Shuffle,
        ) -> [u64; WORDS] {
            // SAFETY: `self` shows that the CPU has AVX-512 VBMI.
            unsafe { shuffled(line, shuffle) }
        }

        #[inline(always)]
        fn interleave(self, bits: &[Line; 8]) -> [[u8; 64]; 6] {
            // SAFETY: `self` shows that the CPU has AVX-512 VBMI.
            unsafe { interleaved(bits) }
        }
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    fn shuffled<const WORDS: usize>(line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        let line: __m512i =
            cast::<[u64; 8], _>(from_fn(|word| line.get(word).copied().unwrap_or(0)));
        let (bytes, masks) = (shuffle.bytes.as_chunks::<64>().0, shuffle.masks.as_chunks::<64>().0);
        from_fn(|word| {
            _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(cast(bytes[word]), line),
                cast(masks[word]),
            )
        })
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    fn interleaved(bits: &[Line; 8]) -> [[u8; 64]; 6] {
        let mut words = [_mm512_setzero_si512(); 6];
        for (n, line) in bits.iter().enumerate() {
            for (bytes, &word) in words.iter_mut().zip(line) {
                *bytes = _mm512_mask_add_epi8(*bytes, word, *bytes, _mm512_set1_epi8(1 << n));
            }
        }
        cast(words)
    }
}
