//! What each tile reads as, and adds to a score, in each cell. It is worked out once for a leg, so that a step
//! needs only two reads.

use super::{
    halt::{Halt, with_room},
    offsets::{self, BY_NUMBER, NO_OFFSET, OFFSETS, Offset},
    pull::{Leg, Pull},
    weights::{Weights, first_term_of_place},
};
use crate::{Size, limits::MAX_CELLS};

/// Each cell has an entry for any byte, so that reading one needs no check. The few more keep the cells' first
/// entries out of each other's lines of the cache.
const ENTRIES_A_CELL: usize = MAX_CELLS + 16;

/// Whether a beam is so narrow that, on a short way, filling a table would take longer than its search.
pub(super) fn is_too_narrow_to_repay(width: usize) -> bool {
    const WIDEST: usize = 4;
    width <= WIDEST
}

/// One tile in one cell.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Entry {
    /// Its two terms, and its pulls.
    pub score: i16,
    /// How it reads in a window.
    pub code: u8,
    /// Its rows plus its columns from home.
    pub distance: u8,
}

/// A cell, or the tile whose home it is.
#[derive(Clone, Copy)]
struct Site {
    row: u8,
    column: u8,
    /// What it adds to the number of an offset as a home, and takes from it as a cell.
    position: usize,
    first_term: usize,
}

pub(super) struct TileTable<'a> {
    weights: &'a Weights,
    size: Size,
    sites: Vec<Site>,
    /// By cell, and then by tile. Without them, each entry is worked out as it is read, and has no tuning.
    entries: Vec<[Entry; ENTRIES_A_CELL]>,
}

impl<'a> TileTable<'a> {
    /// One with room for its entries, which have yet to be filled.
    pub fn new(weights: &'a Weights, size: Size, blank_home: [u8; 2]) -> Result<Self, Halt> {
        let mut entries = with_room(size.cells())?;
        entries.resize(size.cells(), [Entry::default(); _]);
        Ok(Self { entries, ..Self::without_entries(weights, size, blank_home) })
    }

    pub fn without_entries(
        weights: &'a Weights,
        size: Size,
        [blank_row, blank_column]: [u8; 2],
    ) -> Self {
        let site = |cell: usize| {
            let row = (cell / size.columns()) as u8;
            let column = (cell % size.columns()) as u8;
            let above = i32::from(blank_row) - i32::from(row);
            let left = i32::from(blank_column) - i32::from(column);
            let position = usize::from(row) * offsets::ROW + usize::from(column);
            Site { row, column, position, first_term: first_term_of_place(above, left) }
        };
        let sites = (0..size.cells()).map(site).collect();
        Self { weights, size, sites, entries: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, tile: u8, cell: u8) -> Entry {
        if let Some(entries) = self.entries.get(usize::from(cell)) {
            return entries[usize::from(tile)];
        }
        let [by_offset, by_place] = self.terms(tile, cell);
        let score = self.weights.terms[by_offset].wrapping_add(self.weights.terms[by_place]);
        let Offset { code, distance, .. } = BY_NUMBER[by_offset];
        Entry { score, code, distance }
    }

    /// The numbers of the two terms of a tile in a cell.
    #[inline(always)]
    pub fn terms(&self, tile: u8, cell: u8) -> [usize; 2] {
        terms(&self.sites[usize::from(tile)], &self.sites[usize::from(cell)])
    }

    pub fn fill(&mut self, leg: &Leg) {
        if self.entries.is_empty() {
            return;
        }
        let weights = self.weights;
        let mut offset_scores = [0; OFFSETS];
        for number in offsets::numbers(self.size) {
            offset_scores[number] =
                i32::from(weights.terms[number]) + leg.offset_score(&BY_NUMBER[number]);
        }
        let home_pulls: Vec<Pull> =
            self.sites.iter().map(|home| leg.pull_of_home(home.row, home.column)).collect();
        for (cell, entries) in self.sites.iter().zip(&mut self.entries) {
            let cell_pull = leg.pull_in_cell(cell.row, cell.column);
            for ((home, home_pull), entry) in self.sites.iter().zip(&home_pulls).zip(entries) {
                let [by_offset, by_place] = terms(home, cell);
                let offset = &BY_NUMBER[by_offset];
                let terms = offset_scores[by_offset] + i32::from(weights.terms[by_place]);
                let score = terms + home_pull.with(cell_pull, offset);
                *entry =
                    Entry { score: score as i16, code: offset.code, distance: offset.distance };
            }
        }
    }
}

#[inline(always)]
fn terms(home: &Site, cell: &Site) -> [usize; 2] {
    let by_offset = (NO_OFFSET + home.position - cell.position) % OFFSETS;
    [by_offset, home.first_term + usize::from(BY_NUMBER[by_offset].near)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Metric, quick::weights::WeightSets};

    #[test]
    fn an_entry_that_is_not_kept_is_the_untuned_one() {
        for (size, blank_home) in [("3x5", [1, 2]), ("16x16", [15, 0])] {
            let size: Size = size.parse().unwrap();
            let weights = WeightSets::built_in(Metric::Stm).get(size);
            let bare = TileTable::without_entries(weights, size, blank_home);
            let mut kept = TileTable::new(weights, size, blank_home).unwrap();
            kept.fill(&Leg { knobs: [0.0; _], size, blank_home, mean_distance: 1.0 });
            let cells = || (0..=u8::MAX).take(size.cells());
            for (tile, cell) in cells().flat_map(|tile| cells().map(move |cell| (tile, cell))) {
                let fields = |entry: Entry| (entry.score, entry.code, entry.distance);
                assert_eq!(fields(bare.get(tile, cell)), fields(kept.get(tile, cell)));
            }
        }
    }
}
