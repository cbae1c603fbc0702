//! A part's whole value: the number of its moves home, each to a neighbour whose value is one less modulo 4.
//!
//! Each read of a walk waits for the one before. So the walks of a board's parts take turns, and their
//! waits overlap.

use core::array::from_fn;

use arrayvec::ArrayVec;

use super::{
    bounds::{Bounds, Reading},
    placing::{Placing, Unpacked},
    section::PartEntries,
    views::MAX_PARTS,
};
use crate::{
    Grid, Size, TableError,
    format::{Entries, Pattern},
    index::{Adjacency, CellSet},
    limits::{MAX_GROUP_TILES, MAX_PROVED_CELLS},
};

/// Values of the `CELLS` parameter: one that ranks sets quickly, and one for any board.
const FEW_CELLS: usize = MAX_PROVED_CELLS.next_power_of_two();
const ANY_CELLS: usize = 64;

/// The placing and the value of each part of a board.
pub(super) fn read_parts(bounds: &Bounds<'_>, board: &Grid) -> Result<Reading, TableError> {
    let stored = StoredBoard::new(bounds);
    let mut walks = ArrayVec::<Walk<'_>, MAX_PARTS>::new();
    walks.extend((0..bounds.parts.len()).map(|part| Walk::new(bounds, &stored, board, part)));
    let placings = from_fn(|part| walks.get(part).map(|walk| walk.placing).unwrap_or_default());
    let mut values = [0; MAX_PARTS];
    while !walks.is_empty() {
        for at in (0..walks.len()).rev() {
            if let Some(value) = walks[at].take_turn(&stored)? {
                values[walks.swap_remove(at).part] = value;
            }
        }
    }
    Ok(Reading { board: *board, placings, values })
}

/// What all the walks share: the board as the table stores it, and the entries.
struct StoredBoard<'a> {
    size: Size,
    adjacency: Adjacency,
    /// The row and the column of each cell.
    places: [[u8; 2]; ANY_CELLS],
    entries: Entries<'a>,
}

impl<'a> StoredBoard<'a> {
    fn new(bounds: &Bounds<'a>) -> Self {
        let size = bounds.goal().size().upright();
        let mut places = [[0; 2]; _];
        for (row, cells) in (0..).zip(places.chunks_mut(size.columns())) {
            for (column, place) in (0..).zip(cells) {
                *place = [row, column];
            }
        }
        Self { size, adjacency: Adjacency::new(size), places, entries: bounds.entries }
    }

    /// The cells next to one that are nearer to another.
    #[inline]
    fn towards(&self, from: u8, home: u8) -> CellSet {
        let [row, column] = self.places[usize::from(from) % ANY_CELLS];
        let [home_row, home_column] = self.places[usize::from(home) % ANY_CELLS];
        let cell = 1_u64 << from;
        let below = (cell << self.size.columns()) * u64::from(home_row > row);
        let above = (cell >> self.size.columns()) * u64::from(home_row < row);
        let right = (cell << 1) * u64::from(home_column > column);
        let left = (cell >> 1) * u64::from(home_column < column);
        CellSet(below | above | right | left)
    }
}

/// A move of one of a part's tiles, which are numbered by their rank from 0.
#[derive(Clone, Copy, Default)]
struct PartMove {
    tile: usize,
    from: usize,
    to: usize,
}

/// The moves from one placing that have yet to be tried. It goes through the tiles twice: first for their
/// moves towards home, which are the likeliest, and then for the others.
#[derive(Default)]
struct Untried {
    tiles_begun: usize,
    /// The tile under way, and the cells that it has yet to go to.
    tile: usize,
    targets: CellSet,
}

/// One part on its way home.
struct Walk<'a> {
    /// The part's number.
    part: usize,
    entries: PartEntries<'a>,
    goal: Pattern,
    /// By tile.
    homes: ArrayVec<u8, MAX_GROUP_TILES>,
    cells: ArrayVec<u8, MAX_GROUP_TILES>,
    placing: Placing,
    /// The free cells that the blank can reach.
    region: CellSet,
    moves: u8,
    /// The placing's value modulo 4, once the first entry has been read.
    level: Option<u8>,
    untried: Untried,
    /// The move that is being tried, the placing that it leads to, and where that one's entry is.
    tried: PartMove,
    next: Placing,
    address: u64,
}

impl<'a> Walk<'a> {
    fn new(bounds: &Bounds<'a>, stored: &StoredBoard<'_>, board: &Grid, number: usize) -> Self {
        let part = &bounds.parts[number];
        let cells = bounds.views.stored_cells(part, board);
        let blank = bounds.views.maps[usize::from(part.map)].stored[board.blank()].into();
        let placing = bounds.views.packing.of(&cells);
        let set = bounds.views.packing.unpack::<ANY_CELLS>(placing).set;
        let mut walk = Self {
            part: number,
            entries: bounds.entries_of(part),
            goal: part.pattern,
            homes: part.pattern.home.cells().map(|cell| cell as u8).collect(),
            cells,
            placing,
            region: stored.adjacency.region(set, blank),
            moves: 0,
            level: None,
            untried: Untried::default(),
            tried: PartMove::default(),
            next: placing,
            address: 0,
        };
        walk.fetch_next(stored, blank);
        walk
    }

    /// Finds the entry of the next placing, and starts to bring it into the cache.
    #[inline]
    fn fetch_next(&mut self, stored: &StoredBoard<'_>, blank: usize) {
        let packing = self.entries.packing;
        let members = self.cells.len() as u8;
        let set_rank = if stored.size.cells() <= MAX_PROVED_CELLS {
            packing.set_rank::<FEW_CELLS>(self.next, members)
        } else {
            packing.set_rank::<ANY_CELLS>(self.next, members)
        };
        self.address = self.entries.address::<ANY_CELLS>(self.next, set_rank, blank);
        stored.entries.prefetch((self.address / 8) as usize);
    }

    /// Reads the entry that was fetched. It gives the value if that brings it home, and otherwise fetches another.
    #[inline]
    fn take_turn(&mut self, stored: &StoredBoard<'_>) -> Result<Option<u8>, TableError> {
        let bit = stored.entries.bit(self.address)?;
        let Unpacked { set, index, parity } = self.entries.packing.unpack::<ANY_CELLS>(self.next);
        let level = match self.level.map(|level| level.wrapping_sub(1) % 4) {
            None => bit << 1 | (set.colour(stored.size) ^ self.goal.home.colour(stored.size)),
            Some(nearer) if bit == nearer >> 1 => {
                self.cells[self.tried.tile] = self.tried.to as u8;
                self.placing = self.next;
                self.region = stored.adjacency.region(set, self.tried.from);
                self.moves = self.moves.checked_add(1).ok_or(TableError::Entries)?;
                nearer
            }
            Some(_) => return self.try_another(stored).map(|()| None),
        };
        let is_in_order = index == 0 && parity == 0;
        if is_in_order && set == self.goal.home && self.region == self.goal.region {
            return if level == 0 { Ok(Some(self.moves)) } else { Err(TableError::Entries) };
        }
        self.level = Some(level);
        self.untried = Untried::default();
        self.try_another(stored).map(|()| None)
    }

    /// Only wrong entries leave a placing with no nearer neighbour.
    #[inline]
    fn try_another(&mut self, stored: &StoredBoard<'_>) -> Result<(), TableError> {
        self.tried = self.untried_move(stored).ok_or(TableError::Entries)?;
        let PartMove { from, to, .. } = self.tried;
        let in_new_cells = self.placing.toggled(CellSet::default().moved(from, to));
        self.next = in_new_cells.reordered(self.order_change());
        self.fetch_next(stored, from);
        Ok(())
    }

    #[inline]
    fn untried_move(&mut self, stored: &StoredBoard<'_>) -> Option<PartMove> {
        let Untried { tiles_begun, tile, targets } = &mut self.untried;
        loop {
            if let Some(to) = targets.cells().next() {
                *targets = targets.without(CellSet(1 << to));
                return Some(PartMove { tile: *tile, from: self.cells[*tile].into(), to });
            }
            let second_time = tiles_begun.checked_sub(self.cells.len());
            *tile = second_time.unwrap_or(*tiles_begun);
            *tiles_begun += 1;
            let &cell = self.cells.get(*tile)?;
            let towards = stored.towards(cell, self.homes[*tile]);
            let away = stored.adjacency.around(CellSet(1 << cell)).without(towards);
            *targets = self.region.within(if second_time.is_some() { away } else { towards });
        }
    }

    /// What `Placing::reordered` takes for the move that is being tried.
    #[inline]
    fn order_change(&self) -> u16 {
        let PartMove { tile, from, to } = self.tried;
        let between = from.min(to) + 1..from.max(to);
        let changes = self.entries.packing.passing(tile as u8 + 1);
        let mut sum = 0_u16;
        for (&cell, &change) in self.cells.iter().zip(&changes[1..]) {
            sum = sum.wrapping_add(change * u16::from(between.contains(&cell.into())));
        }
        if from < to { sum } else { sum.wrapping_neg() }
    }
}
