//! Look-ups in a table that has an entry for every solvable board.

mod batch;
mod eight;
mod index;
mod ranking;
mod walk;

pub use index::{Cursor, Index};

use crate::{
    Board, Direction, Layout, Metric, QueryError, TableError, entries::Entries, format::Header,
    frame::Frame,
};

/// Answers for one goal from a full or compact table.
#[derive(Clone, Debug)]
pub struct Lookup {
    index: Index,
    metric: Metric,
    layout: Layout,
    /// For each stored parent, a bit for each of the user's directions that may be the first best.
    candidates: [u8; 4],
    /// Whether the parent alone always gives the next step of the first path.
    follows_parents: bool,
}

impl Lookup {
    /// The look-up for a frame of the table's shape.
    pub fn new(header: &Header, frame: Frame) -> Self {
        // A parent is the first best direction in the table's order. One that the table tries later
        // and the user tries sooner may be just as good.
        let candidates = Direction::ALL.map(|parent| {
            let not_ruled_out = header.ties.iter().skip_while(|&&tie| tie != parent);
            let users = not_ruled_out.map(|&stored| frame.user_direction(stored));
            users
                .filter(|&user| user <= frame.user_direction(parent))
                .map(|user| 1 << user as u8)
                .sum()
        });
        let (metric, layout) = (header.metric, header.layout);
        let follows_parents = (metric, layout) == (Metric::Stm, Layout::Full)
            && candidates.iter().all(|&c: &u8| c.is_power_of_two());
        Self { index: Index::new(frame), metric, layout, candidates, follows_parents }
    }

    /// How boards map to entries.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The fewest moves from a board of the right size.
    #[inline]
    pub fn distance(&self, entries: Entries<'_>, board: Board) -> Result<Option<u32>, QueryError> {
        if self.layout == Layout::Compact {
            return Ok(self.solve(entries, board)?.map(|path| path.len() as u32));
        }
        // An unsolvable board shares the entry of its twin, so reading first is harmless, and saves
        // a branch that shuffled boards would make unpredictable.
        let (at, solvable) = self.index.locate(board);
        let distance = self.distance_in(entries.byte(at.entry())?, at);
        Ok(solvable.then_some(distance))
    }

    /// `distance`, if one read of a block that has already passed gives it.
    #[inline(always)]
    pub fn peek<'a>(
        &self,
        entries: impl FnOnce() -> Entries<'a>,
        board: Board,
    ) -> Option<Option<u32>> {
        let (at, solvable) = (self.layout == Layout::Full).then(|| self.index.locate(board))?;
        let distance = self.distance_in(entries().peek(at.entry())?, at);
        Some(solvable.then_some(distance))
    }

    /// The distance that a full table's entry holds.
    #[inline(always)]
    pub fn distance_in(&self, entry: u8, at: Cursor) -> u32 {
        let stored = u32::from(entry >> 2);
        if self.metric == Metric::Stm {
            stored << 1 | u32::from(self.index.colour(at))
        } else {
            stored
        }
    }

    /// A board's distance modulo 4, which tells a nearer neighbour from any other, and the
    /// directions that may hold its first best move.
    #[inline(always)]
    fn probe(&self, entries: Entries<'_>, at: Cursor) -> Result<(u8, u8), TableError> {
        if self.layout == Layout::Compact {
            Ok((entries.bit(at.entry() as u64)? << 1 | self.index.colour(at), 0b1111))
        } else {
            let entry = entries.byte(at.entry())?;
            Ok((self.distance_in(entry, at) as u8 % 4, self.candidates[usize::from(entry % 4)]))
        }
    }
}
