//! Reading one entry: a distance, and where a path may go on.

use core::iter;

use super::index::{Cursor, Index};
use crate::{
    Board, Direction, Layout, Metric, TableError,
    format::{Entries, Header},
    index::Frame,
};

/// Boards in flight in a batch: enough to hide the wait for memory, and a `u64` has a flag for each.
pub(super) const LANES: usize = 64;

const EVERY_DIRECTION: u8 = 0b1111;

/// What any complete table says of a board.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// Its distance modulo 4, which is enough to tell a nearer neighbour from any other.
    pub level: u8,
    /// A bit for each of the user's directions that may hold its first best move.
    pub candidates: u8,
}

/// The level of a board that is one move nearer than one with this level or distance.
pub(super) fn level_below(level: u8) -> u8 {
    level.wrapping_sub(1) % 4
}

/// Answers for one goal from a full or compact table.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub(super) index: Index,
    pub(super) metric: Metric,
    pub(super) layout: Layout,
    /// `Probe::candidates` for each parent that an entry can name.
    candidates: [u8; 4],
    /// Whether the parent alone always gives the next step of the first path.
    pub(super) follows_parents: bool,
}

impl Lookup {
    /// The look-up for a frame of the table's shape.
    pub fn new(header: &Header, frame: Frame) -> Self {
        let metric = header.metric;
        let layout = header.layout();
        let candidates = Direction::ALL.map(|parent| candidates(header.ties, &frame, parent));
        let follows_parents = metric == Metric::Stm
            && layout == Layout::Full
            && candidates.iter().all(|directions| directions.count_ones() == 1);
        Self { index: Index::new(frame), metric, layout, candidates, follows_parents }
    }

    /// Whether each entry names the next step of the first path, so that a walk tries no neighbours.
    pub fn follows_parents(&self) -> bool {
        self.follows_parents
    }

    /// How boards map to entries.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// What `distance` gives, if that takes one read of a block that has already passed its checksum.
    #[inline(always)]
    pub fn peek<'a>(
        &self,
        entries: impl FnOnce() -> Entries<'a>,
        board: Board,
    ) -> Option<Option<u32>> {
        if self.layout != Layout::Full {
            return None;
        }
        let (at, is_solvable) = self.index.locate(board);
        let distance = self.distance_in(entries().peek(at.entry())?, at);
        Some(is_solvable.then_some(distance))
    }

    /// The distance that a full table's entry holds.
    #[inline(always)]
    pub fn distance_in(&self, entry: u8, at: Cursor) -> u32 {
        let stored = u32::from(entry >> 2);
        match self.metric {
            Metric::Stm => stored << 1 | u32::from(self.index.colour(at)),
            Metric::Mtm => stored,
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, entries: Entries<'_>, at: Cursor) -> Result<Probe, TableError> {
        if self.layout == Layout::Compact {
            let level = entries.bit(at.entry() as u64)? << 1 | self.index.colour(at);
            return Ok(Probe { level, candidates: EVERY_DIRECTION });
        }
        let entry = entries.byte(at.entry())?;
        let level = self.distance_in(entry, at) as u8 % 4;
        Ok(Probe { level, candidates: self.candidates[usize::from(entry % 4)] })
    }

    /// Starts to bring a board's entry into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, entries: Entries<'_>, at: Cursor) {
        // A compact table has eight entries in a byte.
        let shift = if self.layout == Layout::Compact { 3 } else { 0 };
        entries.prefetch(at.entry() >> shift);
    }

    /// The boards that one move in this direction can reach, with the number of tiles it slides.
    #[inline(always)]
    pub fn slides(
        &self,
        mut at: Cursor,
        direction: Direction,
    ) -> impl Iterator<Item = (u8, Cursor)> {
        let boards = iter::from_fn(move || {
            at = self.index.step(at, direction)?;
            Some(at)
        });
        (1..self.metric.reach() + 1).zip(boards)
    }
}

/// A bit for each of the user's directions that may be the first best one, for an entry with this parent.
///
/// The parent is the first best direction in the table's order of `ties`. A direction that the table
/// tries later, and the user sooner, may be just as good.
fn candidates(ties: [Direction; 4], frame: &Frame, parent: Direction) -> u8 {
    let mut candidates = 0;
    for stored in ties.into_iter().skip_while(|&tie| tie != parent) {
        let direction = frame.user_direction(stored);
        if direction <= frame.user_direction(parent) {
            candidates |= 1 << direction as u8;
        }
    }
    candidates
}
