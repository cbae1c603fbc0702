//! The rule that tells which boards reach each other.

use super::size::Size;

/// Which half of all boards these tiles are in, as 0 or 1. Each tile is below `64 * WORDS`.
///
/// A horizontal move leaves the order of the tiles alone. A vertical one changes the blank's row
/// and passes `width - 1` tiles. So no move changes the parity of the sum below.
#[inline]
pub(super) fn half<const WORDS: usize>(
    size: Size,
    blank: usize,
    tiles: impl DoubleEndedIterator<Item = u8>,
) -> usize {
    // Bit `t` says whether an odd number of the later tiles are smaller than `t`.
    let (mut odd_smaller, mut inversions) = ([0_u64; WORDS], 0);
    for tile in tiles.rev().filter(|&tile| tile != 0) {
        let (word, bit) = (usize::from(tile) / 64 % WORDS, tile % 64);
        inversions += (odd_smaller[word] >> bit) as usize & 1;
        odd_smaller[word] ^= !1 << bit;
        odd_smaller[word + 1..].iter_mut().for_each(|larger| *larger = !*larger);
    }
    (inversions + (size.columns() - 1) * (blank / size.columns())) % 2
}
