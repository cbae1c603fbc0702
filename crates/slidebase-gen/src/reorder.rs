//! Orders of tiles, and how a move changes them. An order is a word with a nibble for each place.

use slidebase_core::{index::order, puzzle::FACTORIALS};

use crate::kernel::Shuffle;

/// How a move reorders the tiles: nibble `i` is the old place of the tile now in place `i`.
pub type Reorder = u64;

pub const UNCHANGED: Reorder = 0xfedc_ba98_7654_3210;

/// An order after the tile in one place has gone to another.
pub fn moved(tiles: u64, old_place: usize, new_place: usize) -> u64 {
    order::insert(order::remove(tiles, old_place), new_place, nibble(tiles, old_place))
}

/// An order of this many tiles after a reordering.
pub fn reordered(tiles: usize, order: u64, reorder: Reorder) -> u64 {
    let mut after = 0;
    for place in 0..tiles {
        let old_place = nibble(reorder, place) as usize;
        after |= nibble(order, old_place) << (4 * place);
    }
    after
}

/// What a reordering of up to six tiles does to the bits of a line.
pub fn shuffle_of(tiles: usize, reorder: Reorder) -> Shuffle {
    // A bit's number is a halved index.
    let source = |bit| {
        let before = unrank(tiles, 2 * bit);
        rank(tiles, reordered(tiles, before, reorder)) as usize / 2
    };
    Shuffle::new((0..order::count(tiles)).map(source))
}

/// The index of an order before it is halved.
pub fn rank(tiles: usize, order: u64) -> u32 {
    // Nibble `t` counts the later tiles that are smaller than tile `t`.
    let mut smaller = 0_u64;
    let mut rank = 0;
    for place in (0..tiles).rev() {
        let tile = nibble(order, place) as usize;
        rank += nibble(smaller, tile) * FACTORIALS[tile];
        smaller += 0x1111_1111_1111_1110 << (4 * tile);
    }
    rank as u32
}

/// The order that has this `rank`.
pub fn unrank(tiles: usize, mut rank: u32) -> u64 {
    let mut arranged = 0;
    for tile in 0..tiles as u32 {
        let smaller_after = rank % (tile + 1);
        rank /= tile + 1;
        arranged = order::insert(arranged, (tile - smaller_after) as usize, tile.into());
    }
    arranged
}

#[inline]
fn nibble(word: u64, place: usize) -> u64 {
    word >> (4 * place) & 15
}
