//! The regions of a pattern table, found here by flooding one cell at a time.
//!
//! The tiles of a group occupy a *set* of cells. That cuts the other cells into *regions*, within each
//! of which the blank moves at no cost. The table's *directory* gives each region its number.

use slidebase_core::{
    format::{Header, Section, Version},
    index::CellSet,
    limits::MAX_PACKED_CELLS,
};

use super::checks::require;
use crate::{Direction, Error, Size};

#[derive(Clone, Copy)]
pub struct Region {
    /// The cells of the group's tiles.
    pub occupied: CellSet,
    /// The cells that the blank can reach without moving one of those tiles.
    pub free: CellSet,
}

/// Every region of the groups that have some number of tiles.
pub struct Regions {
    /// In the order of their sets, and then of their first cells.
    pub list: Vec<Region>,
    /// For each set, by its rank, the number of its first region.
    first_of_set: Vec<usize>,
}

impl Regions {
    pub fn new(size: Size, tiles: usize) -> Self {
        let mut list = Vec::new();
        let mut first_of_set = Vec::new();
        for occupied in CellSet::every(size, tiles) {
            first_of_set.push(list.len());
            let mut covered = occupied;
            for cell in 0..size.cells() {
                if !covered.has(cell) {
                    let free = flood(size, occupied, cell);
                    list.push(Region { occupied, free });
                    covered = union(covered, free);
                }
            }
        }
        Self { list, first_of_set }
    }

    /// The number of the region that holds the blank.
    pub fn number(&self, occupied: CellSet, blank: usize) -> usize {
        let mut number = self.first_of_set[occupied.rank(occupied.members())];
        while !self.list[number].free.has(blank) {
            number += 1;
        }
        number
    }

    /// Rejects the table unless this section's directory gives just these regions.
    pub fn check_directory(
        &self,
        header: &Header,
        section: &Section,
        payload: &[u8],
    ) -> Result<(), Error> {
        let size = header.shape().size;
        let sets = CellSet::every(size, section.pattern.home.members());
        let (records, _) = payload[section.records.clone()].as_chunks();
        let maps = &payload[section.maps.clone()];
        for (rank, (occupied, &record)) in sets.zip(records).enumerate() {
            let record = Record { version: header.version, bits: u64::from_le_bytes(record), maps };
            let first = self.first_of_set[rank];
            require(record.first_region() == first)?;

            let is_free = |cell: usize| cell < size.cells() && !occupied.has(cell);
            for cell in (0..size.cells()).filter(|&cell| is_free(cell)) {
                require(record.offset(cell) == Some(self.number(occupied, cell) - first))?;
            }
            // A record of version 1 has a field for each of 16 cells, and the unused ones must be 0.
            if header.version == Version::One {
                for cell in (0..MAX_PACKED_CELLS).filter(|&cell| !is_free(cell)) {
                    require(record.offset(cell) == Some(0))?;
                }
            }
        }
        Ok(())
    }
}

/// What the directory says of one set, read as `docs/format.md` describes it.
struct Record<'a> {
    version: Version,
    bits: u64,
    maps: &'a [u8],
}

impl Record<'_> {
    /// The number of the set's first region: the low 16 bits, or in version 2 the low 32.
    fn first_region(&self) -> usize {
        match self.version {
            Version::One => self.bits as u16 as usize,
            Version::Two => self.bits as u32 as usize,
        }
    }

    /// How far after the set's first region comes the one that holds this cell. Version 1 has three bits
    /// for each cell. In version 2 the high half says where in `maps` there is a byte for each cell.
    fn offset(&self, cell: usize) -> Option<usize> {
        match self.version {
            Version::One => Some((self.bits >> (16 + 3 * cell) & 0b111) as usize),
            Version::Two => {
                let map = self.maps.get((self.bits >> 32) as usize..)?;
                map.get(cell).copied().map(usize::from)
            }
        }
    }
}

pub fn neighbouring_cells(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    Direction::ALL.into_iter().filter_map(move |direction| size.neighbour(cell, direction))
}

/// The cells that can be reached from `start` without crossing an occupied one.
fn flood(size: Size, occupied: CellSet, start: usize) -> CellSet {
    let mut reached = CellSet(1 << start);
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        for next in neighbouring_cells(size, cell) {
            if !occupied.has(next) && !reached.has(next) {
                reached = union(reached, CellSet(1 << next));
                waiting.push(next);
            }
        }
    }
    reached
}

fn union(CellSet(one): CellSet, CellSet(other): CellSet) -> CellSet {
    CellSet(one | other)
}
