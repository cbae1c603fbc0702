//! Where a group's tiles are, in one word that a move updates with a few additions.

use crate::{
    index::{CellSet, order},
    limits::{MAX_GROUP_TILES, MAX_PROVED_CELLS},
};

/// The bits of a placing that hold its cells, unless the board has more cells than that.
const USUAL_SET_BITS: usize = 48;

/// Adding this to a placing's top 16 bits flips its parity, whose carry is lost.
pub(super) const PARITY: u16 = 1 << 15;

/// Where a group's tiles are, in its pattern's frame. From the lowest bit: their set of cells, the
/// halved index of their order, and in the top bit the parity of that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placing(u64);

/// The three parts of a `Placing`.
pub(super) struct Unpacked {
    pub set: CellSet,
    pub index: u64,
    pub parity: u64,
}

/// How a placing's bits are divided between its set of cells and the order of its tiles. The order of
/// eight tiles needs 15 bits and 49 cells leave only 14, so groups on such a board have at most seven.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packing {
    set_bits: u8,
}

impl Packing {
    pub fn new(cells: usize) -> Self {
        Self { set_bits: cells.max(USUAL_SET_BITS) as u8 }
    }

    /// What to add to a placing's top 16 bits when the tile of this rank goes from before another to
    /// after it, by the other's rank. Ranks count from 1, and 0 stands for a tile of another group.
    pub fn passing(self, rank: u8) -> &'static [u16; 16] {
        let unused_bits = usize::from(self.set_bits) - USUAL_SET_BITS;
        &PASSING[unused_bits][usize::from(rank)]
    }

    /// The placing of tiles that are, by rank, in these cells.
    pub fn of(self, cells: &[u8]) -> Placing {
        // Starting from the tiles in order, each inversion takes one pass.
        let mut change = 0_u16;
        for larger in 0..cells.len() {
            for smaller in 0..larger {
                if cells[smaller] > cells[larger] {
                    change = change.wrapping_add(self.passing(smaller as u8 + 1)[larger + 1]);
                }
            }
        }
        let CellSet(set) = cells.iter().map(|&cell| usize::from(cell)).collect();
        Placing(set).reordered(change)
    }

    /// The rank of a placing's set, which has this many cells, on a board of up to `CELLS`.
    #[inline(always)]
    pub fn set_rank<const CELLS: usize>(self, placing: Placing, members: u8) -> usize {
        let set = self.unpack::<CELLS>(placing).set;
        if CELLS <= MAX_PROVED_CELLS.next_power_of_two() {
            set.small_rank::<CELLS>(members.into())
        } else {
            set.rank(members.into())
        }
    }

    /// The parts of a placing on a board of up to `CELLS`.
    #[inline(always)]
    pub fn unpack<const CELLS: usize>(self, Placing(bits): Placing) -> Unpacked {
        let set_bits = if CELLS <= USUAL_SET_BITS { USUAL_SET_BITS as u8 } else { self.set_bits };
        let without_parity = bits << 1 >> 1;
        Unpacked {
            set: CellSet(bits & ((1 << set_bits) - 1)),
            index: without_parity >> set_bits,
            parity: bits >> 63,
        }
    }
}

/// What `Packing::passing` gives, for a set of the usual bits and for one of a bit more.
static PASSING: [[[u16; 16]; MAX_GROUP_TILES + 1]; 2] = {
    let mut changes = [[[0; 16]; MAX_GROUP_TILES + 1]; 2];
    let mut pair = 0;
    while pair < MAX_GROUP_TILES * MAX_GROUP_TILES {
        let moving = pair / MAX_GROUP_TILES;
        let passed = pair % MAX_GROUP_TILES;
        let index_change = order::passing(moving, passed) as u16;
        changes[0][moving + 1][passed + 1] = index_change.wrapping_add(PARITY);
        changes[1][moving + 1][passed + 1] = (index_change << 1).wrapping_add(PARITY);
        pair += 1;
    }
    changes
};

impl Placing {
    /// The same in 32 bits, on up to 16 cells: its set, and then its top 16 bits.
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    pub(super) fn narrowed(self) -> u32 {
        self.0 as u32 | (self.0 >> 32) as u32
    }

    /// The same order, with these cells added to its set or taken out of it.
    #[inline(always)]
    pub(super) fn toggled(self, CellSet(cells): CellSet) -> Self {
        Self(self.0 ^ cells)
    }

    /// The same set, after a tile has passed some others. `change` is the sum of `Packing::passing` for
    /// those, negated if it moved to an earlier cell.
    #[inline(always)]
    pub(super) fn reordered(self, change: u16) -> Self {
        Self(self.0.wrapping_add(u64::from(change) << USUAL_SET_BITS))
    }
}
