//! How a move changes the index of an order: a vertical one takes its tile past those between its
//! two cells, and a horizontal one past none.

use super::frame::Frame;
use crate::Direction;

/// The first row of a `PassTable` for a tile that goes backwards in reading order.
const BACKWARDS: u8 = 16;

/// What it adds to an index when one tile passes another.
#[derive(Clone, Debug)]
pub(crate) struct PassTable {
    /// A row for each tile that passes forwards, and then one for each that passes backwards. The
    /// column is the tile that is passed.
    changes: [[u32; 16]; 32],
}

impl PassTable {
    /// `change(a, b)` is the change when tile `a` goes from before tile `b` to after it.
    pub fn new(cells: usize, change: impl Fn(usize, usize) -> u32) -> Self {
        let mut changes = [[0; 16]; 32];
        for moving in 1..cells {
            for passed in (1..cells).filter(|&passed| passed != moving) {
                changes[moving][passed] = change(moving, passed);
                changes[usize::from(BACKWARDS) + moving][passed] = change(passed, moving);
            }
        }
        Self { changes }
    }

    /// The change when `tile` makes this crossing of a packed board's `cells`.
    #[inline(always)]
    pub fn change<const N: usize>(&self, cells: u64, tile: u64, crossing: &Crossing<N>) -> u32 {
        let row = &self.changes[(usize::from(crossing.first_row) | tile as usize) % 32];
        let mut change = 0_u32;
        for shift in crossing.over {
            let passed = cells.wrapping_shr(shift.into()) as usize & 15;
            change = change.wrapping_add(row[passed]);
        }
        change
    }
}

/// The cells, up to `N`, that a tile passes in stored reading order when it slides into the blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<const N: usize> {
    /// Bit offsets into the user's board. Spare ones point at the blank, which counts for nothing.
    over: [u8; N],
    /// Where its rows of the `PassTable` start: 0 if the tile goes forwards, or `BACKWARDS`.
    first_row: u8,
}

impl<const N: usize> Crossing<N> {
    pub const NONE: Self = Self { over: [0; N], first_row: 0 };

    /// The crossing when the blank goes from a user's cell in a user's direction, with the cell that
    /// it goes to.
    pub fn new(frame: &Frame, blank: usize, direction: Direction) -> Option<(Self, usize)> {
        let to = frame.goal().size().neighbour(blank, direction)?;
        let stored_blank = frame.cell(blank);
        let stored_tile = frame.cell(to);
        let between = stored_blank.min(stored_tile) + 1..stored_blank.max(stored_tile);

        let mut over = [4 * blank as u8; N];
        for (shift, stored) in over.iter_mut().zip(between) {
            *shift = 4 * frame.user_cell(stored) as u8;
        }
        let first_row = if stored_blank < stored_tile { BACKWARDS } else { 0 };
        Some((Self { over, first_row }, to))
    }
}
