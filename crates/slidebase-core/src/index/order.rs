//! The Cantor index that tables use for the order of `k` tiles.
//!
//! Number the tiles from 0. Tile `t`'s digit is how many smaller tiles come after it, and weighs
//! `t!`: this is the Cantor expansion of the tiles' *places*. When one tile passes another, only the
//! larger one's digit changes, and by one, so a move updates an index with a few additions.
//!
//! Tables drop the lowest digit, the order of tiles 0 and 1, and so halve the index. The parity of
//! the whole order stands in for it.
//!
//! Take the order `2 0 3 1`. Tile 1 has no smaller tile after it, tile 2 has two and tile 3 has one.
//! So its index is 0 x 1! + 2 x 2! + 1 x 3! = 10, which is 5 halved, and its parity is odd. If tile 2
//! then passes tile 0, its digit falls by one and the halved index by 2!/2, to 4.

use crate::{limits::MAX_PACKED_CELLS, puzzle::FACTORIALS};

/// The number of halved indices for `tiles` tiles, which is also the weight of the next tile's digit.
pub const fn count(tiles: usize) -> u32 {
    (FACTORIALS[tiles] / 2) as u32
}

/// The order with this halved index whose inversions have this parity, one tile a nibble.
pub fn arrange(tiles: usize, mut index: u32, odd: bool) -> u64 {
    let mut digits = [0; MAX_PACKED_CELLS];
    for (tile, digit) in (0..).zip(&mut digits[..tiles]).skip(2) {
        *digit = index % (tile + 1);
        index /= tile + 1;
    }
    // The digits add up to the number of inversions, so the parity gives the dropped one.
    digits[1] = (digits.iter().sum::<u32>() + u32::from(odd)) % 2;

    let mut order = 0;
    for (tile, digit) in (0..).zip(&digits[..tiles]) {
        order = insert(order, (tile - digit) as usize, tile.into());
    }
    order
}

/// An order, one tile a nibble, with `tile` put in at `place`. The later tiles move up.
#[inline]
pub const fn insert(order: u64, place: usize, tile: u64) -> u64 {
    let earlier = (1 << (4 * place)) - 1;
    (order & earlier) | tile << (4 * place) | (order & !earlier) << 4
}

/// An order, one tile a nibble, without its tile at `place`. The later tiles move down.
#[inline]
pub const fn remove(order: u64, place: usize) -> u64 {
    let earlier = (1 << (4 * place)) - 1;
    (order & earlier) | (order >> 4 & !earlier)
}

/// The change in a halved index when the tile of rank `a` goes from before that of rank `b` to after.
pub(crate) const fn passing(a: usize, b: usize) -> u32 {
    if a < b { count(b) } else { count(a).wrapping_neg() }
}

#[cfg(test)]
#[test]
fn the_worked_example_holds() {
    assert_eq!(arrange(4, 5, true), 0x1302);
    assert_eq!(arrange(4, 5_u32.wrapping_add(passing(2, 0)), false), 0x1320);
}
