//! The two operations on lines that gain from vector instructions, and their portable forms.

use std::array::from_fn;

use crate::line::{LINE_BITS, LINE_WORDS, Line, ones};

/// Bits in a `Line`, spare ones included.
const LINE_ROOM: usize = 64 * LINE_WORDS;

/// Most byte shuffles reach only this many bytes, a *piece* of a line.
const PIECE_BYTES: usize = 16;

/// Makes a byte shuffle give zero.
const NO_BYTE: u8 = 0x80;

/// A permutation of a line's bits, in the form that each kernel needs.
#[repr(C, align(64))]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Shuffle {
    /// For each bit of the result, the byte that it comes from.
    pub(super) bytes: [u8; LINE_ROOM],
    /// For each bit of the result, its mask in that byte.
    pub(super) masks: [u8; LINE_ROOM],
    /// `bytes` for each piece of the source: the byte's place in that piece, or `NO_BYTE`.
    pub(super) pieces: [[u8; LINE_ROOM]; 3],
    /// For each bit of the source, where it goes.
    targets: [u16; LINE_ROOM],
}

impl Shuffle {
    /// The shuffle that takes each bit of the result, in turn, from these bits.
    pub(crate) fn new(sources: impl Iterator<Item = usize>) -> Self {
        let mut shuffle =
            Self { bytes: [0; _], masks: [0; _], pieces: [[NO_BYTE; _]; 3], targets: [0; _] };
        for (target, source) in sources.enumerate().take(LINE_BITS) {
            let byte = source / 8;
            shuffle.bytes[target] = byte as u8;
            shuffle.masks[target] = 1 << (source % 8);
            shuffle.pieces[byte / PIECE_BYTES][target] = (byte % PIECE_BYTES) as u8;
            shuffle.targets[source] = target as u16;
        }
        shuffle
    }
}

/// What a kernel can do to lines. The provided methods are the portable forms.
pub trait Operations: Copy {
    /// The line, or the words of it that are used, with its bits permuted.
    #[inline(always)]
    fn shuffle<const WORDS: usize>(self, line: &[u64; WORDS], shuffle: &Shuffle) -> [u64; WORDS] {
        // With eight words, a remainder spares the bounds check.
        let mut shuffled = [0_u64; 8];
        let (targets, _) = shuffle.targets.as_chunks::<64>();
        for (&word, targets) in line.iter().zip(targets) {
            for bit in ones(word) {
                let target = usize::from(targets[bit]);
                shuffled[target / 64 % 8] |= 1 << (target % 64);
            }
        }
        from_fn(|word| shuffled[word])
    }

    /// A byte for each place in a line, whose bit `n` comes from `bits[n]`.
    ///
    /// Each word of the eight lines is an 8 by 64 matrix, which is transposed by swapping ever larger
    /// corners. All six words take the same steps, so the compiler uses whatever vectors there are.
    #[inline(always)]
    fn interleave(self, bits: &[Line; 8]) -> [[u8; 64]; LINE_WORDS] {
        let mut rows = *bits;
        swap_corners::<1, 1>(&mut rows);
        swap_corners::<2, 2>(&mut rows);
        swap_corners::<4, 4>(&mut rows);
        swap_corners::<1, 8>(&mut rows);
        swap_corners::<2, 16>(&mut rows);
        swap_corners::<4, 32>(&mut rows);
        from_fn(|word| bytemuck::cast(rows.each_ref().map(|row| row[word].to_le_bytes())))
    }
}

/// Swaps each second run of `BITS` in a row with each first of the row that is `APART` below it.
#[inline(always)]
fn swap_corners<const APART: usize, const BITS: u32>(rows: &mut [Line; 8]) {
    // Every other run of `BITS` bits, from the lowest.
    let first_runs = u64::MAX / ((1 << BITS) + 1);
    for pair in 0..4 {
        let upper = pair / APART * 2 * APART + pair % APART;
        let above = rows[upper];
        let below = rows[upper + APART];
        let differing: Line = from_fn(|word| (above[word] >> BITS ^ below[word]) & first_runs);
        rows[upper] = from_fn(|word| above[word] ^ differing[word] << BITS);
        rows[upper + APART] = from_fn(|word| below[word] ^ differing[word]);
    }
}

/// The bytes of a line, padded to three pieces.
#[inline(always)]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) fn pieces_of<const WORDS: usize>(line: &[u64; WORDS]) -> [[u64; 2]; 3] {
    from_fn(|piece| from_fn(|half| line.get(2 * piece + half).copied().unwrap_or(0)))
}

/// Work that is compiled once for each kernel. `run` must be `#[inline(always)]`, so that it takes
/// on the kernel's instruction set.
pub trait Job {
    type Output;

    fn run(self, operations: impl Operations) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Operations for Portable {}
