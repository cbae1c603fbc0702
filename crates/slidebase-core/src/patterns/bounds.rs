//! A table's bounds for a whole board, with which a search starts.

use core::array::from_fn;

use super::{
    placing::Placing,
    section::{Directory, PartEntries},
    views::{MAX_PARTS, MAX_VIEWS, Part, Views},
    walk_home::read_parts,
};
use crate::{Grid, TableError, format::Entries, index::order, limits::MAX_GROUP_TILES};

/// A board of up to `CELLS` cells, with up to `PARTS` placings and their values.
#[derive(Clone, Copy, Debug)]
pub struct Position<const CELLS: usize, const PARTS: usize> {
    pub(crate) placings: [Placing; PARTS],
    pub(crate) values: [u8; PARTS],
    pub(crate) tiles: [u8; CELLS],
}

/// The first views of a table, together with its entries.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub(crate) views: &'a Views,
    pub(crate) entries: Entries<'a>,
    /// A bit for each view that is used.
    pub(crate) used: u16,
    /// The parts of those views.
    pub(crate) parts: &'a [Part],
    /// By a pattern's number of tiles, less one.
    directories: [Directory<'a>; MAX_GROUP_TILES],
    /// A board that need not be read again.
    known: Option<&'a Reading>,
}

/// Every part's placing and value for one board. A value takes a walk home, so callers keep it for `with_reading`.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) board: Grid,
    pub(super) placings: [Placing; MAX_PARTS],
    pub(super) values: [u8; MAX_PARTS],
}

impl<'a> Bounds<'a> {
    /// Every view, with the checksums of the directories checked.
    pub fn new(views: &'a Views, entries: Entries<'a>) -> Result<Self, TableError> {
        let mut directories = [Directory::default(); MAX_GROUP_TILES];
        for (directory, section) in directories.iter_mut().zip(&views.directories) {
            if let Some(section) = section {
                *directory = Directory::new(entries, section)?;
            }
        }
        let used = first_bits(views.ends.len());
        Ok(Self { views, entries, used, parts: &views.parts, directories, known: None })
    }

    /// The goal.
    pub fn goal(&self) -> &'a Grid {
        &self.views.goal
    }

    /// Only the first views, which have at most `parts` parts between them.
    #[must_use]
    pub fn with_at_most_parts(self, parts: usize) -> Self {
        self.with_views(self.views.count_within(parts))
    }

    /// Only this many of the first views.
    #[must_use]
    pub fn first_views(self, views: usize) -> Self {
        self.with_views(views.min(self.views.count_within(self.parts.len())))
    }

    fn with_views(self, views: usize) -> Self {
        Self { used: first_bits(views), parts: self.views.parts_of_first(views), ..self }
    }

    /// The greatest of the views' bounds.
    pub fn at_least(&self, board: &Grid) -> Result<usize, TableError> {
        let reading = self.read(board)?;
        Ok(self.sums(&reading.values).into_iter().max().unwrap_or(0))
    }

    /// Reads a board of the goal's size.
    pub fn read(&self, board: &Grid) -> Result<Reading, TableError> {
        match self.known.filter(|known| known.board == *board) {
            Some(known) => Ok(known.clone()),
            None => read_parts(self, board),
        }
    }

    /// The same bounds, which take this reading's values when they are asked about its board.
    #[must_use]
    pub fn with_reading(self, known: Option<&'a Reading>) -> Self {
        Self { known, ..self }
    }

    /// Each view's bound.
    pub(crate) fn sums(&self, values: &[u8]) -> [usize; MAX_VIEWS] {
        let mut sums = [0; MAX_VIEWS];
        for (part, &value) in self.parts.iter().zip(values) {
            for (view, sum) in sums.iter_mut().enumerate() {
                if (part.views & self.used) >> view & 1 == 1 {
                    *sum += usize::from(value);
                }
            }
        }
        sums
    }

    /// The position of a board of the goal's size.
    pub(crate) fn position<const CELLS: usize, const PARTS: usize>(
        &self,
        board: &Grid,
    ) -> Result<Position<CELLS, PARTS>, TableError> {
        let reading = self.read(board)?;
        Ok(Position {
            placings: from_fn(|part| reading.placings[part]),
            values: from_fn(|part| reading.values[part]),
            tiles: from_fn(|cell| board.cells[cell]),
        })
    }

    pub(super) fn entries_of(&self, part: &Part) -> PartEntries<'a> {
        PartEntries {
            directory: self.directories[usize::from(part.tile_count) - 1],
            first_bit: part.first_bit,
            orders: order::count(part.tile_count.into()) as u16,
            version: self.views.version,
            packing: self.views.packing,
        }
    }
}

/// A bit for each of this many views.
fn first_bits(views: usize) -> u16 {
    ((1_u32 << views) - 1) as u16
}
