//! Where the blank can go among the tiles of a group, found for many cells at once with bit masks.

use core::iter;

use super::cell_set::CellSet;
use crate::Size;

/// Which cells of a board of up to 63 are next to which.
#[derive(Clone, Copy, Debug)]
pub struct Adjacency {
    width: usize,
    all: u64,
    left_edge: u64,
}

impl Adjacency {
    /// The cells of a board of this size.
    pub fn new(size: Size) -> Self {
        let CellSet(left_edge) = (0..size.cells()).step_by(size.columns()).collect();
        Self { width: size.columns(), all: (1 << size.cells()) - 1, left_edge }
    }

    /// The cells next to any of these.
    #[inline]
    pub fn around(self, CellSet(set): CellSet) -> CellSet {
        let left = (set & !self.left_edge) >> 1;
        let right = set << 1 & !self.left_edge;
        let above = set >> self.width;
        let below = set << self.width;
        CellSet((left | right | above | below) & self.all)
    }

    /// The cells that the blank can reach without moving a tile in `occupied`.
    #[inline]
    pub fn region(self, CellSet(occupied): CellSet, blank: usize) -> CellSet {
        let mut region = 1 << blank;
        loop {
            let CellSet(neighbours) = self.around(CellSet(region));
            let grown = region | (neighbours & !occupied);
            if grown == region {
                return CellSet(region);
            }
            region = grown;
        }
    }

    /// The regions that `occupied` leaves, by their first cell.
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = CellSet(self.all).without(occupied);
        iter::from_fn(move || {
            let region = self.region(occupied, free.cells().next()?);
            free = free.without(region);
            Some(region)
        })
    }

    /// Each move of a tile in `occupied` into a region: the cell that it leaves, and the one it enters.
    #[inline]
    pub fn moves(self, occupied: CellSet, region: CellSet) -> impl Iterator<Item = (usize, usize)> {
        occupied.cells().flat_map(move |from| {
            let targets = self.around(CellSet(1 << from)).within(region);
            targets.cells().map(move |to| (from, to))
        })
    }
}
