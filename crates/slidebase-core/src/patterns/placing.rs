//! Where a group's tiles are, in one word that a move updates with a few additions.

use crate::{
    index::{CellSet, order},
    limits::MAX_GROUP_TILES,
};

/// The bits of a placing that hold its cells, unless the board has more cells than that.
const USUAL_SET_BITS: usize = 48;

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
#[derive(Clone, Debug)]
pub(super) struct Packing {
    set_bits: u32,
    /// `[a][b]` is what to add to a placing's upper half when the tile of rank `a` goes from before that
    /// of rank `b` to after it. Ranks count from 1, and 0 stands for a tile of another group.
    crossing_deltas: [[u32; 16]; MAX_GROUP_TILES + 1],
}

impl Packing {
    pub fn new(cells: usize) -> Self {
        /// Adding this flips the parity, whose carry is lost.
        const PARITY: u32 = 1 << 31;
        let set_bits = cells.max(USUAL_SET_BITS) as u32;
        let mut deltas = [[0; 16]; MAX_GROUP_TILES + 1];
        for (moving, row) in deltas[1..].iter_mut().enumerate() {
            for (passed, change) in row[1..=MAX_GROUP_TILES].iter_mut().enumerate() {
                let index_change = order::passing(moving, passed) << (set_bits - 32);
                *change = index_change.wrapping_add(PARITY);
            }
        }
        Self { set_bits, crossing_deltas: deltas }
    }

    /// The placing of tiles that are, by rank, in these cells.
    pub fn of(&self, cells: &[u8]) -> Placing {
        // Starting from the tiles in order, each inversion takes one pass.
        let mut deltas = 0_u32;
        for larger in 0..cells.len() {
            for smaller in 0..larger {
                if cells[smaller] > cells[larger] {
                    deltas = deltas.wrapping_add(self.crossing_deltas[smaller + 1][larger + 1]);
                }
            }
        }
        let CellSet(set) = cells.iter().map(|&cell| usize::from(cell)).collect();
        Placing(set | u64::from(deltas) << 32)
    }

    /// What each tile adds when the one of this rank, from 1, passes it.
    #[inline(always)]
    pub fn crossing_deltas(&self, rank: u8) -> &[u32; 16] {
        &self.crossing_deltas[usize::from(rank).min(MAX_GROUP_TILES)]
    }

    /// The parts of a placing on a board of up to `CELLS`.
    #[inline(always)]
    pub fn unpack<const CELLS: usize>(&self, Placing(bits): Placing) -> Unpacked {
        let set_bits = if CELLS <= USUAL_SET_BITS { USUAL_SET_BITS as u32 } else { self.set_bits };
        let without_parity = bits << 1 >> 1;
        Unpacked {
            set: CellSet(bits & ((1 << set_bits) - 1)),
            index: without_parity >> set_bits,
            parity: bits >> 63,
        }
    }
}

impl Placing {
    /// The placing after a tile has moved between two cells. `delta` is the sum of `Packing::crossing_deltas`
    /// for the tiles between them.
    #[inline(always)]
    pub(super) fn moved(self, from: usize, to: usize, delta: u32) -> Self {
        let change = if from < to { delta } else { delta.wrapping_neg() };
        let CellSet(bits) = CellSet(self.0).moved(from, to);
        Self(bits.wrapping_add(u64::from(change) << 32))
    }
}
