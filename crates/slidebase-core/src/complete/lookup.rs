//! Reading one entry: a distance, and where a path may go on.

use core::iter;

use super::index::{Cursor, Index};
use crate::{
    Board, Direction, Layout, Metric, TableError,
    format::{Entries, Header},
    index::Frame,
};

/// The level, a distance modulo 4, of a board that is one move nearer.
pub(super) fn below(level: u8) -> u8 {
    level.wrapping_sub(1) % 4
}

/// Answers for one goal from a full or compact table.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub(super) index: Index,
    pub(super) metric: Metric,
    pub(super) layout: Layout,
    /// For each stored parent, a bit for each of the user's directions that may be the first best.
    candidates: [u8; 4],
    /// Whether the parent alone always gives the next step of the first path.
    pub(super) follows_parents: bool,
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

    /// Whether a full table's parents were chosen for another goal, so that a walk must try neighbours.
    pub fn has_other_ties(&self) -> bool {
        (self.metric, self.layout) == (Metric::Stm, Layout::Full) && !self.follows_parents
    }

    /// How boards map to entries.
    pub fn index(&self) -> &Index {
        &self.index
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
    pub(super) fn probe(&self, entries: Entries<'_>, at: Cursor) -> Result<(u8, u8), TableError> {
        if self.layout == Layout::Compact {
            Ok((entries.bit(at.entry() as u64)? << 1 | self.index.colour(at), 0b1111))
        } else {
            let entry = entries.byte(at.entry())?;
            Ok((self.distance_in(entry, at) as u8 % 4, self.candidates[usize::from(entry % 4)]))
        }
    }

    /// The boards that one move in this direction can reach, with the number of tiles it slides.
    #[inline(always)]
    pub fn ray(&self, mut at: Cursor, direction: Direction) -> impl Iterator<Item = (u8, Cursor)> {
        (1..self.metric.reach() + 1).zip(iter::from_fn(move || {
            at = self.index.step(at, direction)?;
            Some(at)
        }))
    }
}
