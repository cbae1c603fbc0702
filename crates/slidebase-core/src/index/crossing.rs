//! How a move changes the index of an order: a vertical one takes its tile past those between its
//! two cells, and a horizontal one past none.

use super::frame::Frame;
use crate::Direction;

/// What it adds to an index when one tile passes another: a row for each tile that passes
/// forwards, and then one for each that passes backwards.
#[derive(Clone, Debug)]
pub(crate) struct PassTable([u32; 512]);

impl PassTable {
    /// `change(a, b)` is the change when tile `a` goes from before tile `b` to after it.
    pub fn new(cells: usize, change: impl Fn(usize, usize) -> u32) -> Self {
        let mut passes = [0; 512];
        for (a, b) in
            (1..cells).flat_map(|a| (1..cells).map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            passes[a * 16 + b] = change(a, b);
            passes[256 + a * 16 + b] = change(b, a);
        }
        Self(passes)
    }

    /// The change when `tile` makes this crossing of `cells`.
    #[inline(always)]
    pub fn change<const N: usize>(&self, cells: u64, tile: u64, crossing: &Crossing<N>) -> u32 {
        let row = (usize::from(crossing.first_row) | tile as usize) % 32 * 16;
        let passed = crossing
            .over
            .iter()
            .map(|&shift| self.0[row + (cells.wrapping_shr(shift.into()) as usize & 15)]);
        passed.fold(0, u32::wrapping_add)
    }
}

/// The cells, up to `N`, that a tile passes in stored reading order when it slides into the blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<const N: usize> {
    /// Bit offsets into the user's board. Spare ones point at the blank, which counts for nothing.
    over: [u8; N],
    /// Where its rows of the `PassTable` start: 0 if the tile goes forwards, and 16 if backwards.
    first_row: u8,
}

impl<const N: usize> Crossing<N> {
    pub const NONE: Self = Self { over: [0; N], first_row: 0 };

    /// The crossing when the blank goes from a user's cell in a user's direction, with the cell that
    /// it goes to.
    pub fn new(frame: &Frame, blank: usize, direction: Direction) -> Option<(Self, usize)> {
        let to = frame.goal().size().neighbour(blank, direction)?;
        let (hole, tile) = (frame.cell(blank), frame.cell(to));
        let mut over = [4 * blank as u8; N];
        for (shift, stored) in over.iter_mut().zip(hole.min(tile) + 1..hole.max(tile)) {
            *shift = 4 * frame.user_cell(stored) as u8;
        }
        Some((Self { over, first_row: 16 * u8::from(hole < tile) }, to))
    }
}
