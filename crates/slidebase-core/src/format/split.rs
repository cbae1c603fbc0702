//! Which tiles form a group, and where each group lies in the payload.

use core::ops::Range;

use crate::{
    index::{Shape, order},
    limits::MAX_PACKED_CELLS,
    puzzle::FACTORIALS,
};

/// The most groups in a split.
pub const MAX_GROUPS: usize = 3;

/// A partition of the stored tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// Each tile's group, counted from 1. The blank and absent tiles have 0.
    groups: [u8; MAX_PACKED_CELLS],
}

/// The byte ranges of one group in the payload.
#[derive(Clone, Debug)]
pub struct Section {
    /// Eight bytes for each set of cells that the group can occupy.
    pub directory: Range<usize>,
    /// A bit for each entry.
    pub bits: Range<usize>,
}

impl Split {
    /// No groups, as in a complete table.
    pub const NONE: Self = Self { groups: [0; MAX_PACKED_CELLS] };

    /// The split for a shape of more than 12 cells. A `compact` one takes under 5 MB.
    pub fn usual(shape: Shape, compact: bool) -> Option<Self> {
        let drawing = match (shape.size.rows(), shape.size.columns(), compact) {
            (4, 4, false) => "1111 1111 2222 2222",
            (4, 4, true) => "1122 1122 1122 3333",
            (5, 3, false) => "111 111 122 222 222",
            (5, 3, true) => "111 111 222 222 333",
            (7, 2, false) => "11 11 11 12 22 22 22",
            (7, 2, true) => "11 11 11 22 22 33 33",
            (8, 2, false) => "11 11 11 11 22 22 22 22",
            (8, 2, true) => "11 11 11 22 22 22 33 33",
            _ => return None,
        };
        Self::drawn(shape, drawing)
    }

    /// The split that a drawing shows: for each stored cell, the group of the tile that belongs
    /// there, as a digit from 1. The blank's digit is ignored.
    pub fn drawn(shape: Shape, drawing: &str) -> Option<Self> {
        let mut groups = [0; MAX_PACKED_CELLS];
        let digits = drawing.chars().filter_map(|c| c.to_digit(10));
        for (tile, group) in
            shape.goal().tiles().iter().copied().zip(digits).filter(|&(tile, _)| tile != 0)
        {
            groups[usize::from(tile)] = group as u8;
        }
        Self::from_stored(groups, shape.tiles())
    }

    /// Accepts two or three groups of 2 to 8 tiles that hold every tile between them.
    pub(crate) fn from_stored(groups: [u8; MAX_PACKED_CELLS], tiles: usize) -> Option<Self> {
        let split = Self { groups };
        let covers =
            (0..).zip(groups).all(|(tile, group)| (group != 0) == (1..=tiles).contains(&tile));
        let sized = |group| (2..=8).contains(&split.members(group).count());
        (covers && (2..=MAX_GROUPS).contains(&split.groups()) && (0..split.groups()).all(sized))
            .then_some(split)
    }

    pub(crate) fn stored(self) -> [u8; MAX_PACKED_CELLS] {
        self.groups
    }

    /// The number of groups.
    pub fn groups(self) -> usize {
        self.groups.into_iter().max().unwrap_or(0).into()
    }

    /// The stored tiles of a group, in ascending order.
    pub fn members(self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_PACKED_CELLS).filter(move |&tile| usize::from(self.groups[tile]) == group + 1)
    }

    /// A stored tile's group, and its rank within it.
    pub(crate) fn place(self, tile: usize) -> (usize, usize) {
        let group = usize::from(self.groups[tile].saturating_sub(1));
        (group, self.members(group).take_while(|&member| member < tile).count())
    }

    /// Where each group lies in the payload.
    pub(super) fn sections(
        self,
        cells: usize,
        regions: [u32; MAX_GROUPS],
    ) -> impl Iterator<Item = Section> + use<> {
        (0..self.groups()).scan(0, move |end, group| {
            let tiles = self.members(group).count();
            let sets = FACTORIALS[cells] / FACTORIALS[tiles] / FACTORIALS[cells - tiles];
            let entries = 2 * u64::from(regions[group]) * u64::from(order::count(tiles));
            let directory = *end..*end + 8 * sets as usize;
            *end = directory.end + entries.div_ceil(8) as usize;
            Some(Section { bits: directory.end..*end, directory })
        })
    }
}
