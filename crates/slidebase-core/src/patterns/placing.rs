use crate::{
    index::{CellSet, order},
    limits::MAX_GROUP_TILES,
};

/// Where a group's tiles are, in its pattern's frame. From the lowest bit: their set of cells, the
/// halved index of their order, and in the top bit the parity of that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placing(u64);

/// How a placing is packed. Eight tiles need 15 bits of index, and 49 cells leave only 14.
#[derive(Clone, Debug)]
pub(super) struct Packing {
    index_shift: u32,
    /// `[a][b]` is what to add to a placing's upper half when the tile of rank `a - 1` goes from before
    /// that of rank `b - 1` to after it. 0 stands for a tile of another group.
    passes: [[u32; 16]; MAX_GROUP_TILES + 1],
}

impl Packing {
    pub fn new(cells: usize) -> Self {
        let index_shift = cells.max(48) as u32;
        let pass = |a: usize, b: usize| match (a, b) {
            // The parity flips by overflowing.
            (1.., 1..=MAX_GROUP_TILES) => {
                (order::passing(a - 1, b - 1) << (index_shift - 32)).wrapping_add(1 << 31)
            }
            _ => 0,
        };
        Self { index_shift, passes: core::array::from_fn(|a| core::array::from_fn(|b| pass(a, b))) }
    }

    /// The placing of tiles that are, by rank, in these cells.
    pub fn of(&self, cells: &[u8]) -> Placing {
        let pairs =
            (0..cells.len()).flat_map(|larger| (0..larger).map(move |smaller| (smaller, larger)));
        let inverted = pairs.filter(|&(smaller, larger)| cells[smaller] > cells[larger]);
        let passes =
            inverted.fold(0_u32, |sum, (a, b)| sum.wrapping_add(self.passes[a + 1][b + 1]));
        let CellSet(set) = cells.iter().map(|&cell| usize::from(cell)).collect();
        Placing(set | u64::from(passes) << 32)
    }

    /// What each tile adds when the one of this rank, from 1, passes it.
    #[inline(always)]
    pub fn passes(&self, rank: u8) -> &[u32; 16] {
        &self.passes[usize::from(rank).min(MAX_GROUP_TILES)]
    }

    /// The set of cells, the halved index and its parity, on a board of up to `CELLS`.
    #[inline(always)]
    pub fn unpack<const CELLS: usize>(&self, Placing(bits): Placing) -> (CellSet, u64, u64) {
        let shift = if CELLS <= 48 { 48 } else { self.index_shift };
        (CellSet(bits & ((1 << shift) - 1)), bits << 1 >> 1 >> shift, bits >> 63)
    }
}

impl Placing {
    /// The placing after a tile has moved between two cells, making these `passes`.
    #[inline(always)]
    pub(super) fn moved(self, from: usize, to: usize, passes: u32) -> Self {
        Self(CellSet(self.0).moved(from, to).0.wrapping_add(u64::from(passes) << 32))
    }
}
