//! How a plane is cut into lines and blocks.
//!
//! The low digits of an index give the order of the six smallest tiles among themselves, and the high
//! digits the places of the others. A *line* is the 6!/2 boards that share their high digits. A move
//! changes those digits alike for the whole line, and reorders the six alike too.

use std::{array::from_fn, iter};

use slidebase_core::index::order;

/// Tiles whose orders share a line.
pub const LOW_TILES: usize = 6;
/// The bits of a line that are used.
pub const LINE_BITS: usize = 360;
/// The words that hold them.
pub const LINE_WORDS: usize = LINE_BITS.div_ceil(64);
/// Lines in a *block*, the unit of work. It divides every plane of more lines, and a `u64` has a flag for each.
pub const BLOCK_LINES: usize = 56;

/// A bit for each board of a line.
pub type Line = [u64; LINE_WORDS];

/// The measures of a plane. With few tiles, its lines and blocks are shorter than usual.
#[derive(Clone, Copy)]
pub struct PlaneSize {
    pub line_bits: usize,
    pub block_lines: usize,
    pub blocks: usize,
}

impl PlaneSize {
    pub fn new(tiles: usize) -> Self {
        let line_bits = order::count(tiles.min(LOW_TILES)) as usize;
        let lines = order::count(tiles) as usize / line_bits;
        Self { line_bits, block_lines: lines.min(BLOCK_LINES), blocks: lines.div_ceil(BLOCK_LINES) }
    }

    pub fn lines(self) -> usize {
        self.blocks * self.block_lines
    }
}

/// The line whose first `bits` bits are set.
pub fn filled<const WORDS: usize>(bits: usize) -> [u64; WORDS] {
    from_fn(|word| {
        let in_word = bits.saturating_sub(64 * word).min(64);
        u64::MAX.unbounded_shr(64 - in_word as u32)
    })
}

/// Adds the boards of one line to another.
#[inline(always)]
pub fn merge<const WORDS: usize>(into: &mut [u64; WORDS], from: &[u64; WORDS]) {
    *into = from_fn(|word| into[word] | from[word]);
}

/// The boards of one line that are not in another.
#[inline(always)]
pub fn without<const WORDS: usize>(line: &[u64; WORDS], other: &[u64; WORDS]) -> [u64; WORDS] {
    from_fn(|word| line[word] & !other[word])
}

/// The number of boards in some words.
#[inline(always)]
pub fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// The places of a word's set bits.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(place)
    })
}
