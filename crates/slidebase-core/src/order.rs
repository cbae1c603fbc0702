//! The Cantor index that tables use for the order of `k` tiles.
//!
//! Number the tiles from 0. Tile `t`'s digit is how many smaller tiles come after it, and weighs
//! `t!`: this is the Cantor expansion of the tiles' *places*. When one tile passes another, only the
//! larger one's digit changes, and by one, so a move updates an index with a few additions.
//!
//! Tables drop the lowest digit, the order of tiles 0 and 1, and so halve the index. The parity of
//! the whole order stands in for it.

use crate::{Direction, frame::Frame, limits::MAX_CELLS};

/// `n!` for every number of cells.
pub const FACTORIALS: [u64; MAX_CELLS + 1] = {
    let mut factorials = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        factorials[n] = factorials[n - 1] * n as u64;
        n += 1;
    }
    factorials
};

/// The number of halved indices for `tiles` tiles, which is also the weight of the next tile's digit.
pub const fn count(tiles: usize) -> u32 {
    (FACTORIALS[tiles] / 2) as u32
}

/// The order with this halved index whose inversions have this parity, one tile a nibble.
pub fn arrange(tiles: usize, mut index: u32, odd: bool) -> u64 {
    let mut digits = [0; MAX_CELLS];
    for (digit, radix) in digits[..tiles].iter_mut().zip(1..).skip(2) {
        (*digit, index) = (index % radix, index / radix);
    }
    digits[1] = (digits.iter().sum::<u32>() + u32::from(odd)) % 2;
    (0..).zip(&digits[..tiles]).fold(0, |order, (tile, digit)| {
        let shift = 4 * (tile - digit);
        let before = (1 << shift) - 1;
        order & before | u64::from(tile) << shift | (order & !before) << 4
    })
}

/// What it adds to an index when one tile passes another.
#[derive(Clone, Debug)]
pub(crate) struct Passes([u32; 512]);

impl Passes {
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
    pub fn of<const N: usize>(&self, cells: u64, tile: u64, crossing: &Crossing<N>) -> u32 {
        let row = (usize::from(crossing.half) | tile as usize) % 32 * 16;
        let passed = crossing
            .over
            .iter()
            .map(|&shift| self.0[row + (cells.wrapping_shr(shift.into()) as usize & 15)]);
        passed.fold(0, u32::wrapping_add)
    }
}

/// The change in a halved index when the tile of rank `a` goes from before that of rank `b` to after.
pub(crate) const fn passing(a: usize, b: usize) -> u32 {
    if a < b { count(b) } else { count(a).wrapping_neg() }
}

/// The cells, up to `N`, that a tile passes in stored reading order when it slides into the blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<const N: usize> {
    /// Bit offsets into the user's board. Spare ones point at the blank, which counts for nothing.
    over: [u8; N],
    /// The first row of its half of `Passes`: 0 forwards, 16 backwards.
    half: u8,
}

impl<const N: usize> Crossing<N> {
    pub const NONE: Self = Self { over: [0; N], half: 0 };

    /// The crossing when the blank goes from a user's cell in a user's direction, with the cell that
    /// it goes to.
    pub fn new(frame: &Frame, blank: usize, direction: Direction) -> Option<(Self, usize)> {
        let to = frame.goal().size().neighbour(blank, direction)?;
        let (hole, tile) = (frame.cell(blank), frame.cell(to));
        let mut over = [4 * blank as u8; N];
        for (shift, stored) in over.iter_mut().zip(hole.min(tile) + 1..hole.max(tile)) {
            *shift = 4 * frame.user_cell(stored) as u8;
        }
        Some((Self { over, half: 16 * u8::from(hole < tile) }, to))
    }
}
