//! Reading a part's value: in full at the start of a search, and a bit at a time as tiles move.

use core::array::from_fn;

use super::{
    directory::Directory,
    placing::{Placing, Unpacked},
    views::{MAX_PARTS, MAX_VIEWS, Part, Slide, Views},
};
use crate::{
    Grid, TableError,
    format::{Entries, Pattern},
    index::Adjacency,
    limits::{MAX_GROUP_TILES, MAX_PACKED_CELLS, MAX_PROVED_CELLS},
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

/// What picks an entry of a pattern table: a placing, and the blank's stored cell.
///
/// `moved`, `ranked`, `address` and `is_nearer` make it and read its entry. Callers run each over many keys before
/// the next: short loops let the processor overlap them, and each read has time to arrive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EntryKey {
    pub placing: Placing,
    /// The rank of its set of cells, once it is `ranked`.
    set_rank: u32,
    blank: u8,
}

/// The blank going from the user's cell `blank` in `direction`, which moves `tile`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TileMove {
    pub tile: u8,
    pub blank: u8,
    pub direction: u8,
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
        let packing = &self.views.packing;
        let Pattern { home, region: home_region } = part.pattern;

        let mut placing = packing.of(cells);
        let colour = packing.unpack::<ANY_CELLS>(placing).set.colour(size) ^ home.colour(size);
        // The value modulo 4.
        let mut level = self.stored_bit(part, placing, blank)? << 1 | colour;
        'walk: for steps in 0..u8::MAX {
            let Unpacked { set, index, parity } = packing.unpack::<ANY_CELLS>(placing);
            let is_in_order = index == 0 && parity == 0;
            if set == home && is_in_order && home_region.has(blank) {
                return if level == 0 { Ok(steps) } else { Err(TableError::Entries) };
            }
            level = level.wrapping_sub(1) % 4;
            for (from, to) in adjacency.moves(set, adjacency.region(set, blank)) {
                let tile = cells.iter().position(|&cell| usize::from(cell) == from).unwrap_or(0);
                let next = placing.moved(from, to, self.crossing_delta(cells, tile, to));
                if self.stored_bit(part, next, from)? == level >> 1 {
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

    /// The sum of `Packing::crossing_deltas` when one of the tiles in `cells` goes to the cell `to`.
    #[inline]
    fn crossing_delta(&self, cells: &[u8], tile: usize, to: usize) -> u32 {
        let from = usize::from(cells[tile]);
        let between = from.min(to) + 1..from.max(to);
        let deltas = self.views.packing.crossing_deltas(tile as u8 + 1);
        let mut sum = 0_u32;
        for (&cell, &delta) in cells.iter().zip(&deltas[1..]) {
            if between.contains(&cell.into()) {
                sum = sum.wrapping_add(delta);
            }
        }
        sum
    }

    /// Bit 1 of a part's value.
    #[inline]
    fn stored_bit(&self, part: &Part, placing: Placing, blank: usize) -> Result<u8, TableError> {
        let key =
            self.ranked::<ANY_CELLS>(part, EntryKey { placing, set_rank: 0, blank: blank as u8 });
        self.entries.bit(self.address::<ANY_CELLS>(part, key))
    }

    /// A part's key after a move of one of its tiles.
    #[inline(always)]
    pub(crate) fn moved<const CELLS: usize>(
        &self,
        part: &Part,
        placing: Placing,
        tiles: &[u8; CELLS],
        TileMove { tile, blank, direction }: TileMove,
    ) -> EntryKey {
        let slides = &self.views.maps[usize::from(part.map % 8)].slides;
        let Slide { from, to, between } = &slides[usize::from(blank)][usize::from(direction % 4)];
        let rank_of = |tile: u8| part.ranks[usize::from(tile)];
        let deltas = self.views.packing.crossing_deltas(rank_of(tile));
        // A horizontal move passes nothing, but summing anyway is cheaper than a branch that cannot be
        // predicted. A stored board is no wider than it is tall, which bounds the cells between.
        let mut sum = 0_u32;
        for &cell in between.iter().take(const { CELLS.isqrt() - 1 }) {
            let passed = tiles[usize::from(cell)];
            sum = sum.wrapping_add(deltas[usize::from(rank_of(passed))]);
        }
        let placing = placing.moved((*from).into(), (*to).into(), sum);
        EntryKey { placing, set_rank: 0, blank: *from }
    }

    /// The key with its set ranked. It also starts to read the directory, which on a large board does
    /// not stay in the cache.
    #[inline(always)]
    pub(crate) fn ranked<const CELLS: usize>(&self, part: &Part, key: EntryKey) -> EntryKey {
        let set = self.views.packing.unpack::<CELLS>(key.placing).set;
        let set_rank = if CELLS <= MAX_PROVED_CELLS {
            set.small_rank::<CELLS>(part.tile_count.into())
        } else {
            set.rank(self.views.largest_group)
        };
        if CELLS > MAX_PACKED_CELLS {
            self.directory(part).prefetch(set_rank);
        }
        EntryKey { set_rank: set_rank as u32, ..key }
    }

    #[inline(always)]
    fn directory(&self, part: &Part) -> &Directory<'a> {
        &self.directories[usize::from(part.tile_count.wrapping_sub(1)) % MAX_GROUP_TILES]
    }

    /// The place of a key's entry in the payload, in bits. It also starts to read that.
    #[inline(always)]
    pub(crate) fn address<const CELLS: usize>(&self, part: &Part, key: EntryKey) -> u64 {
        let Unpacked { index, parity, .. } = self.views.packing.unpack::<CELLS>(key.placing);
        let directory = self.directory(part);
        let region = directory.region(self.views.version, key.set_rank as usize, key.blank.into());
        let address = part.first_bit + (2 * region + parity) * u64::from(part.orders) + index;
        self.entries.prefetch((address / 8) as usize);
        address
    }

    /// Whether the entry at `address` is one less than `value`, and not one more.
    #[inline(always)]
    pub(crate) fn is_nearer(&self, address: u64, value: u8) -> Result<bool, TableError> {
        let bit_if_nearer = value.wrapping_sub(1) >> 1 & 1;
        Ok(self.entries.bit(address)? == bit_if_nearer)
    }
}

/// A bit for each of this many views.
fn first_bits(views: usize) -> u16 {
    ((1_u32 << views) - 1) as u16
}
