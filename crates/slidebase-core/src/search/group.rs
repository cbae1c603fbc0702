//! One group's entries: finding the bit for a placing of its tiles.

use core::iter;

use crate::{
    Direction, TableError,
    format::{Entries, Header, Section},
    index::{Shape, order},
    limits::MAX_STEPS,
};

/// Where a group's tiles are, in the stored frame: from the lowest bit, 16 bits for the set of
/// cells, 15 for the halved index of their order, and one for its parity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing(u32);

impl Placing {
    /// Tiles in these cells, in the order with this halved index and parity.
    pub fn new(cells: u16, order: u32, odd: bool) -> Self {
        Self(u32::from(cells) | order << 16 | u32::from(odd) << 31)
    }

    /// What to add when the tile of rank `a` goes from before that of rank `b` to after it.
    /// The parity flips by overflowing.
    #[inline]
    pub(super) fn passing(a: usize, b: usize) -> u32 {
        (order::passing(a, b) << 16).wrapping_add(1 << 31)
    }

    /// The placing after a tile has moved between two `cells`, making these `passes`.
    #[inline(always)]
    pub(super) fn moved(self, cells: u16, passes: u32) -> Self {
        Self((self.0 ^ u32::from(cells)).wrapping_add(passes))
    }

    /// The placing of `tiles`: a board of nibbles with each member's rank plus one, and zero elsewhere.
    pub(super) fn of(tiles: u64) -> Self {
        let rank_in =
            |cell: usize| (tiles >> (4 * cell) & 15).checked_sub(1).map(|rank| rank as usize);
        let mut placing = Self(0);
        for (cell, rank) in (0..16).filter_map(|cell| Some((cell, rank_in(cell)?))) {
            let smaller_after = (cell..16).filter_map(rank_in).filter(|&later| later < rank);
            placing = placing.moved(
                1 << cell,
                smaller_after.map(|b| Self::passing(b, rank)).fold(0, u32::wrapping_add),
            );
        }
        placing
    }

    /// The placing and the `tiles` after the one in cell `from` has moved to the empty cell `to`.
    #[inline]
    pub fn slide(self, tiles: u64, from: usize, to: usize) -> (Self, u64) {
        let tile = tiles >> (4 * from) & 15;
        let passed = (from.min(to) + 1..from.max(to))
            .filter_map(|cell| (tiles >> (4 * cell) & 15).checked_sub(1));
        let forwards = passed
            .map(|other| Self::passing(tile as usize - 1, other as usize))
            .fold(0, u32::wrapping_add);
        let passes = if from < to { forwards } else { forwards.wrapping_neg() };
        (self.moved(1 << from | 1 << to, passes), tiles ^ tile << (4 * from) ^ tile << (4 * to))
    }

    #[inline(always)]
    fn cells(self) -> u16 {
        self.0 as u16
    }
}

/// Each byte's rank among the bytes with as many bits set.
static BYTE_RANKS: [u8; 256] = {
    let (mut ranks, mut counts, mut byte) = ([0; 256], [0; 9], 0);
    while byte < 256 {
        let ones = (byte as u8).count_ones() as usize;
        ranks[byte] = counts[ones];
        counts[ones] += 1;
        byte += 1;
    }
    ranks
};

/// One group of a pattern table.
#[derive(Clone, Debug)]
pub struct Group {
    shape: Shape,
    section: Section,
    orders: u32,
    home: Placing,
    /// For each high byte of a set of cells, the number of sets with a smaller one.
    sets_before: [u16; 256],
}

impl Group {
    /// The group with this number. One past the last is an empty stand-in.
    pub fn new(header: &Header, group: usize) -> Self {
        const BYTES_WITH_ONES: [u16; 9] = [1, 8, 28, 56, 70, 56, 28, 8, 1];
        let (shape, members) = (header.shape(), header.split.members(group));
        let tiles = members.clone().count();
        let mut sets = 0;
        let sets_before = core::array::from_fn(|high| {
            let low_ones = tiles.checked_sub(high.count_ones() as usize);
            let before = sets;
            sets += low_ones.map_or(0, |ones| BYTES_WITH_ONES[ones]);
            before
        });
        Self {
            shape,
            section: header
                .sections()
                .nth(group)
                .unwrap_or(Section { directory: 0..0, bits: 0..0 }),
            orders: order::count(tiles),
            home: Placing::new(members.map(|tile| 1 << shape.home(tile)).sum(), 0, false),
            sets_before,
        }
    }

    /// The placing at the goal.
    pub fn home(&self) -> Placing {
        self.home
    }

    /// Where the group lies in the payload.
    pub fn section(&self) -> &Section {
        &self.section
    }

    /// The group's directory, with its checksums checked.
    pub fn directory<'a>(&self, entries: Entries<'a>) -> Result<&'a [[u8; 8]], TableError> {
        Ok(entries.bytes(self.section.directory.clone())?.as_chunks().0)
    }

    /// The place in the payload, in bits, of a placing's entry when the blank is in this stored cell.
    #[inline(always)]
    pub fn address(&self, directory: &[[u8; 8]], placing: Placing, blank: u8) -> u64 {
        let [low, high] = placing.cells().to_le_bytes().map(usize::from);
        let set = usize::from(self.sets_before[high]) + usize::from(BYTE_RANKS[low]);
        let record = directory.get(set).map_or(0, |&bytes| u64::from_le_bytes(bytes));
        let region = (record & 0xffff) + (record.wrapping_shr(16 + 3 * u32::from(blank)) & 7);
        let plane = 2 * region + u64::from(placing.0 >> 31);
        8 * self.section.bits.start as u64
            + plane * u64::from(self.orders)
            + u64::from(placing.0 >> 16 & 0x7fff)
    }

    /// The group's value for these `tiles` (see `Placing::of`), found by walking it home.
    pub(super) fn value(
        &self,
        entries: Entries<'_>,
        mut tiles: u64,
        mut blank: usize,
    ) -> Result<u8, TableError> {
        let directory = self.directory(entries)?;
        let bit =
            |placing, blank: usize| entries.bit(self.address(directory, placing, blank as u8));
        let mut placing = Placing::of(tiles);
        let displaced = cells_of(placing.cells() ^ self.home.cells());
        let mut level = bit(placing, blank)? << 1
            | displaced.fold(0, |odd, cell| odd ^ self.shape.colour(cell));

        'walk: for value in 0..MAX_STEPS as u8 {
            let region = self.region(placing.cells(), blank);
            if placing == self.home && region >> self.shape.blank & 1 == 1 {
                return if level == 0 { Ok(value) } else { Err(TableError::Entries) };
            }
            level = level.wrapping_sub(1) % 4;
            for to in cells_of(region) {
                for from in cells_of(self.around(1 << to) & placing.cells()) {
                    let (next, moved) = placing.slide(tiles, from, to);
                    if bit(next, from)? == level >> 1 {
                        (placing, tiles, blank) = (next, moved, from);
                        continue 'walk;
                    }
                }
            }
            break;
        }
        Err(TableError::Entries)
    }

    /// The cells that the blank can reach without moving a tile in `occupied`.
    pub fn region(&self, occupied: u16, blank: usize) -> u16 {
        let (mut region, mut fresh) = (0, 1 << blank);
        while fresh != 0 {
            region |= fresh;
            fresh = self.around(fresh) & !occupied & !region;
        }
        region
    }

    /// The cells next to any of these.
    fn around(&self, cells: u16) -> u16 {
        let next_to =
            |cell| Direction::ALL.into_iter().filter_map(move |d| self.shape.neighbour(cell, d));
        cells_of(cells).flat_map(next_to).fold(0, |around, cell| around | 1 << cell)
    }
}

fn cells_of(mut set: u16) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}
