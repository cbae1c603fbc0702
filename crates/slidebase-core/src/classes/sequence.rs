//! The classes of a board's tiles in reading order, and what a move does to them.

use crate::{Direction, Size, index::order};

/// A nibble for each tile's class, the first lowest. The blank has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequence(pub u64);

impl Sequence {
    /// The sequence of these cells, without the blank's.
    pub fn of(cells: impl DoubleEndedIterator<Item = u8>, blank: usize) -> Self {
        let with_blank = cells.rev().fold(0, |later, class| later << 4 | u64::from(class));
        Self(order::remove(with_blank, blank))
    }

    /// The class in a cell other than the blank's.
    pub fn class_in(self, cell: usize, blank: usize) -> u8 {
        let place = if cell > blank { cell - 1 } else { cell };
        self.class_at(place) as u8
    }

    #[inline]
    fn class_at(self, place: usize) -> u64 {
        self.0 >> (4 * place) & 15
    }

    /// The sequence after a step.
    #[inline(always)]
    #[must_use]
    pub fn after(self, Rotation { window, left, right }: Rotation) -> Self {
        let old = self.0 & window;
        let rotated = (old << left | old >> right) & window;
        Self(self.0 ^ old ^ rotated)
    }

    /// The next order of these tiles in a dictionary.
    #[inline]
    pub(super) fn successor(self, tiles: usize) -> Option<Self> {
        // The last tile that has a larger one after it changes places with the least such tile.
        let pivot =
            (0..tiles - 1).rfind(|&place| self.class_at(place) < self.class_at(place + 1))?;
        let larger = (pivot..tiles).rfind(|&place| self.class_at(place) > self.class_at(pivot))?;
        let before_pivot = self.0 % (1 << (4 * pivot));
        let mut next = before_pivot | self.class_at(larger) << (4 * pivot);
        // The tiles after it descend, so reversing them gives their first order.
        for place in pivot + 1..tiles {
            let class = self.class_at(if place == larger { pivot } else { place });
            next |= class << (4 * (tiles + pivot - place));
        }
        Some(Self(next))
    }
}

/// What a step of the blank does to a sequence. A vertical one rotates a row's length of it by one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rotation {
    /// The bits that are rotated.
    window: u64,
    /// By how many bits they go left, which is the same as going `right` bits right.
    left: u32,
    right: u32,
}

impl Rotation {
    /// That of a step from a cell. A horizontal one, or one off the board, does nothing.
    pub fn new(size: Size, blank: usize, direction: Direction) -> Self {
        let row_bits = 4 * size.columns() as u32;
        let (first_place, left) = match (direction, size.neighbour(blank, direction)) {
            (Direction::Down, Some(_)) => (blank, 4),
            (Direction::Up, Some(above)) => (above, row_bits - 4),
            _ => return Self::default(),
        };
        let window = ((1 << row_bits) - 1) << (4 * first_place);
        Self { window, left, right: row_bits - left }
    }
}
