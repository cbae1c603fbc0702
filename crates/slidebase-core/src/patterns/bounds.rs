//! Reading a part's value: in full at the start of a search, and a bit at a time as tiles move.

use core::array::from_fn;

use super::{
    placing::Placing,
    views::{MAX_PARTS, MAX_VIEWS, Part, Slide, Views},
};
use crate::{
    Grid, TableError,
    format::{Entries, Version},
    index::Floor,
    limits::{MAX_GROUP_TILES, MAX_PACKED_CELLS, MAX_PROVED_CELLS},
};

/// A board of up to `CELLS` cells, with up to `PARTS` placings and their values.
#[derive(Clone, Copy, Debug)]
pub struct Position<const CELLS: usize, const PARTS: usize> {
    pub(crate) placings: [Placing; PARTS],
    pub(crate) values: [u8; PARTS],
    pub(crate) tiles: [u8; CELLS],
}

/// A placing and the blank's stored cell, on the way to their entry.
///
/// `moved`, `ranked`, `address` and `is_nearer` take it there. Callers run each over many spots before
/// the next: short loops let the processor overlap them, and each read has time to arrive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub placing: Placing,
    /// The rank of its set of cells, once it is `ranked`.
    set: u32,
    blank: u8,
}

/// Finds the region of the blank.
#[derive(Clone, Copy, Default)]
struct Directory<'a> {
    records: &'a [[u8; 8]],
    maps: &'a [u8],
}

/// The first views of a table, together with its entries.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub(crate) views: &'a Views,
    pub(crate) entries: Entries<'a>,
    /// A bit for each view that is used.
    pub(crate) used: u16,
    pub(crate) parts: &'a [Part],
    directories: [Directory<'a>; MAX_GROUP_TILES],
    known: Option<&'a Reading>,
}

/// Every part's value for one board. Each takes a walk home, so a search reads its start only once.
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
                let records = entries.bytes(section.records.clone())?.as_chunks().0;
                *directory = Directory { records, maps: entries.bytes(section.maps.clone())? };
            }
        }
        Ok(Self { views, entries, used: 0, parts: &[], directories, known: None }
            .within(usize::MAX))
    }

    /// The goal.
    pub fn goal(&self) -> &'a Grid {
        &self.views.goal
    }

    /// Only the first views, which have at most `parts` parts between them.
    #[must_use]
    pub fn within(self, parts: usize) -> Self {
        let (views, parts) = self.views.within(parts);
        Self { used: ((1_u32 << views) - 1) as u16, parts: &self.views.parts[..parts], ..self }
    }

    /// Only this many of the first views.
    #[must_use]
    pub fn first_views(self, views: usize) -> Self {
        let views = self.views.ends.iter().take(views);
        let used = ((1_u32 << views.len()) - 1) as u16;
        let fewer = self.within(self.parts.len().min(views.copied().max().unwrap_or(0).into()));
        Self { used: used & fewer.used, ..fewer }
    }

    /// The greatest of the views' bounds.
    pub fn at_least(&self, board: &Grid) -> Result<usize, TableError> {
        Ok(self.sums(&self.read(board)?.values).into_iter().max().unwrap_or(0))
    }

    /// Reads a board of the goal's size.
    pub fn read(&self, board: &Grid) -> Result<Reading, TableError> {
        Ok(Reading { board: *board, values: self.position::<64, MAX_PARTS>(board)?.values })
    }

    /// The same bounds, which need not read again a board that they have read.
    #[must_use]
    pub fn knowing(self, known: Option<&'a Reading>) -> Self {
        Self { known, ..self }
    }

    /// Each view's bound.
    pub(crate) fn sums(&self, values: &[u8]) -> [usize; MAX_VIEWS] {
        let share = |view: usize, (part, &value): (&Part, &u8)| {
            usize::from(value) * usize::from((part.views & self.used) >> view & 1)
        };
        from_fn(|view| self.parts.iter().zip(values).map(|part| share(view, part)).sum())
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
        for (at, part) in self.parts.iter().enumerate() {
            let (stored, mut cells) =
                (&self.views.maps[usize::from(part.map)].stored, [0; MAX_GROUP_TILES + 1]);
            for (&tile, &cell) in board.tiles().iter().zip(stored) {
                cells[usize::from(part.ranks[usize::from(tile)])] = cell;
            }
            let cells = &mut cells[1..=usize::from(part.tiles)];
            position.placings[at] = self.views.packing.of(cells);
            position.values[at] = match self.known.filter(|known| known.board == *board) {
                Some(known) => known.values[at],
                None => self.walk_home(part, cells, stored[board.blank()].into())?,
            };
        }
        Ok(position)
    }

    /// A part's value: the number of steps home, each to a neighbour whose value is one less modulo 4.
    fn walk_home(&self, part: &Part, cells: &mut [u8], mut blank: usize) -> Result<u8, TableError> {
        let (size, packing, home) =
            (self.views.goal.size().upright(), &self.views.packing, part.pattern);
        let (floor, mut placing) = (Floor::new(size), packing.of(cells));
        let bit = |placing, blank: usize| {
            self.entries.bit(self.address::<64>(
                part,
                self.ranked::<64>(part, Spot { placing, set: 0, blank: blank as u8 }),
            ))
        };
        let mut level = bit(placing, blank)? << 1
            | packing.unpack::<64>(placing).0.colour(size) ^ home.home.colour(size);
        'walk: for value in 0..u8::MAX {
            let (set, index, parity) = packing.unpack::<64>(placing);
            if (set, index, parity) == (home.home, 0, 0) && home.region.has(blank) {
                return if level == 0 { Ok(value) } else { Err(TableError::Entries) };
            }
            level = level.wrapping_sub(1) % 4;
            for (from, to) in floor.moves(set, floor.region(set, blank)) {
                let rank = cells.iter().position(|&cell| usize::from(cell) == from).unwrap_or(0);
                let passed = (1..)
                    .zip(&*cells)
                    .filter(|&(_, &cell)| (from.min(to) + 1..from.max(to)).contains(&cell.into()));
                let passes = passed.fold(0_u32, |sum, (other, _)| {
                    sum.wrapping_add(packing.passes(rank as u8 + 1)[other])
                });
                let next =
                    placing.moved(from, to, if from < to { passes } else { passes.wrapping_neg() });
                if bit(next, from)? == level >> 1 {
                    (placing, cells[rank], blank) = (next, to as u8, from);
                    continue 'walk;
                }
            }
            break;
        }
        Err(TableError::Entries)
    }

    /// A part's spot after the blank, in the user's cell `blank`, has moved one of its tiles.
    #[inline(always)]
    pub(crate) fn moved<const CELLS: usize>(
        &self,
        part: &Part,
        placing: Placing,
        tiles: &[u8; CELLS],
        (tile, blank, direction): (u8, u8, u8),
    ) -> Spot {
        let slides = &self.views.maps[usize::from(part.map % 8)].slides;
        let Slide { from, to, between } = &slides[usize::from(blank)][usize::from(direction % 4)];
        let rank_of = |tile: u8| part.ranks[usize::from(tile)];
        let passes = self.views.packing.passes(rank_of(tile));
        // Summing even for a horizontal move is cheaper than a branch that is a coin toss.
        let passed =
            between.iter().take(const { CELLS.isqrt() - 1 }).map(|&cell| tiles[usize::from(cell)]);
        let sum =
            passed.fold(0_u32, |sum, tile| sum.wrapping_add(passes[usize::from(rank_of(tile))]));
        let placing = placing.moved(
            (*from).into(),
            (*to).into(),
            if from < to { sum } else { sum.wrapping_neg() },
        );
        Spot { placing, set: 0, blank: *from }
    }

    /// The spot with its set ranked. It also starts to read the directory, which on a large board does not stay in the cache.
    #[inline(always)]
    pub(crate) fn ranked<const CELLS: usize>(&self, part: &Part, spot: Spot) -> Spot {
        let cells = self.views.packing.unpack::<CELLS>(spot.placing).0;
        let set = match CELLS {
            ..=MAX_PROVED_CELLS => cells.small_rank::<CELLS>(part.tiles.into()),
            _ => cells.rank(self.views.largest_group),
        };
        if CELLS > MAX_PACKED_CELLS {
            crate::prefetch(self.directory(part).records.as_ptr().wrapping_add(set));
        }
        Spot { set: set as u32, ..spot }
    }

    #[inline(always)]
    fn directory(&self, part: &Part) -> &Directory<'a> {
        &self.directories[usize::from(part.tiles.wrapping_sub(1)) % MAX_GROUP_TILES]
    }

    /// The place of a spot's entry in the payload, in bits. It also starts to read that.
    #[inline(always)]
    pub(crate) fn address<const CELLS: usize>(
        &self,
        part: &Part,
        Spot { placing, set, blank }: Spot,
    ) -> u64 {
        let ((_, index, parity), Directory { records, maps }) =
            (self.views.packing.unpack::<CELLS>(placing), self.directory(part));
        let record =
            Record(records.get(set as usize).map_or(0, |&bytes| u64::from_le_bytes(bytes)));
        let region = match self.views.version {
            Version::One => record.inline_region(blank.into()),
            Version::Two => record.mapped_region(maps, blank.into()),
        };
        let address = part.first_bit + (2 * region + parity) * u64::from(part.orders) + index;
        self.entries.prefetch((address / 8) as usize);
        address
    }

    /// Whether the entry at `address` is one less than `value`, and not one more.
    #[inline(always)]
    pub(crate) fn is_nearer(&self, address: u64, value: u8) -> Result<bool, TableError> {
        Ok(self.entries.bit(address)? == value.wrapping_sub(1) >> 1 & 1)
    }
}

/// A directory's entry for a set of cells, which leads to the region of each free cell.
#[derive(Clone, Copy)]
struct Record(u64);

impl Record {
    /// Version 1 has the set's first region in 16 bits, and then 3 bits to add for each cell.
    #[inline(always)]
    fn inline_region(self, cell: usize) -> u64 {
        (self.0 & 0xffff) + (self.0.wrapping_shr(16 + 3 * cell as u32) & 7)
    }

    /// Version 2 has it in 32 bits, and then the place of a map with a byte to add for each cell.
    #[inline(always)]
    fn mapped_region(self, maps: &[u8], cell: usize) -> u64 {
        let map = (self.0 >> 32) as usize;
        (self.0 & 0xffff_ffff) + maps.get(map.wrapping_add(cell)).map_or(0, |&more| u64::from(more))
    }
}
