//! Reading a part's value: in full at the start of a search, and a bit at a time as tiles move.

use core::array::from_fn;

use super::{
    placing::{Placing, Unpacked},
    section::{Directory, PartEntries},
    views::{MAX_PARTS, MAX_VIEWS, Part, Views},
};
use crate::{
    Grid, TableError,
    format::{Entries, Pattern},
    index::{Adjacency, CellSet, order},
    limits::MAX_GROUP_TILES,
};

/// A value of the `CELLS` parameter that is large enough for any board, where speed does not matter.
const ANY_CELLS: usize = 64;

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

/// Every part's value for one board. Each takes a walk home, so callers keep it for `with_reading`.
#[derive(Clone, Debug)]
pub struct Reading {
    board: Grid,
    values: [u8; MAX_PARTS],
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
        let position = self.position::<ANY_CELLS, MAX_PARTS>(board)?;
        Ok(Reading { board: *board, values: position.values })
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
        let mut position = Position {
            placings: [Placing::default(); _],
            values: [0; _],
            tiles: from_fn(|cell| board.cells[cell]),
        };
        let known = self.known.filter(|known| known.board == *board);
        for (number, part) in self.parts.iter().enumerate() {
            let stored_cells = &self.views.maps[usize::from(part.map)].stored;
            // The tiles of other groups all land on rank 0, which is then left out.
            let mut cells_by_rank = [0; MAX_GROUP_TILES + 1];
            for (&tile, &cell) in board.tiles().iter().zip(stored_cells) {
                cells_by_rank[usize::from(part.ranks[usize::from(tile)])] = cell;
            }
            let cells = &mut cells_by_rank[1..=usize::from(part.tile_count)];
            position.placings[number] = self.views.packing.of(cells);
            position.values[number] = match known {
                Some(known) => known.values[number],
                None => self.walk_home(part, cells, stored_cells[board.blank()].into())?,
            };
        }
        Ok(position)
    }

    /// A part's value: the number of steps home, each to a neighbour whose value is one less modulo 4.
    /// `cells` has the stored cell of each of its tiles.
    fn walk_home(&self, part: &Part, cells: &mut [u8], mut blank: usize) -> Result<u8, TableError> {
        let size = self.views.goal.size().upright();
        let adjacency = Adjacency::new(size);
        let packing = self.views.packing;
        let entries = self.entries_of(part);
        let stored_bit = |placing, blank| {
            let set_rank = packing.set_rank::<ANY_CELLS>(placing, part.tile_count);
            self.entries.bit(entries.address::<ANY_CELLS>(placing, set_rank, blank))
        };
        let Pattern { home, region: home_region } = part.pattern;

        let mut placing = packing.of(cells);
        let colour = packing.unpack::<ANY_CELLS>(placing).set.colour(size) ^ home.colour(size);
        // The value modulo 4.
        let mut level = stored_bit(placing, blank)? << 1 | colour;
        'walk: for steps in 0..u8::MAX {
            let Unpacked { set, index, parity } = packing.unpack::<ANY_CELLS>(placing);
            let is_in_order = index == 0 && parity == 0;
            if set == home && is_in_order && home_region.has(blank) {
                return if level == 0 { Ok(steps) } else { Err(TableError::Entries) };
            }
            level = level.wrapping_sub(1) % 4;
            for (from, to) in adjacency.moves(set, adjacency.region(set, blank)) {
                let tile = cells.iter().position(|&cell| usize::from(cell) == from).unwrap_or(0);
                let next = placing
                    .toggled(CellSet::default().moved(from, to))
                    .reordered(self.order_change(cells, tile, to));
                if stored_bit(next, from)? == level >> 1 {
                    placing = next;
                    cells[tile] = to as u8;
                    blank = from;
                    continue 'walk;
                }
            }
            // No neighbour is nearer.
            break;
        }
        Err(TableError::Entries)
    }

    /// What `Placing::reordered` takes when one of the tiles in `cells` goes to the cell `to`.
    #[inline]
    fn order_change(&self, cells: &[u8], tile: usize, to: usize) -> u16 {
        let from = usize::from(cells[tile]);
        let between = from.min(to) + 1..from.max(to);
        let changes = self.views.packing.passing(tile as u8 + 1);
        let mut sum = 0_u16;
        for (&cell, &change) in cells.iter().zip(&changes[1..]) {
            sum = sum.wrapping_add(change * u16::from(between.contains(&cell.into())));
        }
        if from < to { sum } else { sum.wrapping_neg() }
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
