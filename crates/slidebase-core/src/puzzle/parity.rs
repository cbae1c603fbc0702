//! The rule that tells which boards reach each other.

use super::size::Size;

/// Which half of all boards these tiles are in, as 0 or 1. Each tile is below `64 * WORDS`.
///
/// A horizontal move leaves the order of the tiles alone. A vertical one changes the blank's row
/// and passes `width - 1` tiles. So no move changes the parity of the sum at the end.
#[inline]
pub(super) fn of<const WORDS: usize>(
    size: Size,
    blank: usize,
    tiles: impl DoubleEndedIterator<Item = u8>,
) -> usize {
    // Bit `t` says whether an odd number of the later tiles are smaller than `t`.
    let mut odd_smaller = [0_u64; WORDS];
    let mut inversions = 0;
    for tile in tiles.rev().filter(|&tile| tile != 0) {
        let word = usize::from(tile) / 64 % WORDS;
        let bit = tile % 64;
        inversions += (odd_smaller[word] >> bit) as usize & 1;
        // Flip the bit of every larger tile.
        odd_smaller[word] ^= !1 << bit;
        for larger in &mut odd_smaller[word + 1..] {
            *larger = !*larger;
        }
    }
    let width = size.columns();
    (inversions + (width - 1) * (blank / width)) % 2
}
