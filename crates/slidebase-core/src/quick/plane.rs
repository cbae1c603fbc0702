//! A *plane* holds a code for each cell of a board, packed so that a window's number is read with one shift.
//!
//! It is made of *bands*, one for each two neighbouring rows, the outside above and below the board included. A
//! band has ten bits for each column and for the outside at both ends: the upper cell's code, and then the lower
//! one's. So each code is stored twice, and any twenty bits from the start of a column are a window's number.

use super::windows::{BLANK, CODE_BITS, OUTSIDE, WINDOWS};
use crate::{Direction, Size};

const COLUMN_BITS: usize = 2 * CODE_BITS;
/// A plane is read a word at a time, so a state must have this many bytes after its last plane.
pub(super) const PADDING: usize = size_of::<u64>();

type WindowWeights = [i8; WINDOWS];

/// Where a state has the window whose bottom right cell is a certain one.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    byte: u16,
    bit: u8,
}

/// The shape of the planes of one size of board.
#[derive(Clone, Copy)]
pub(super) struct Planes {
    size: Size,
    /// It is narrow, so that the compiler knows that no sum with it overflows.
    band_bytes: u8,
}

impl Planes {
    pub fn new(size: Size) -> Self {
        Self { size, band_bytes: ((size.columns() + 2) * COLUMN_BITS).div_ceil(8) as u8 }
    }

    /// The bytes of one plane.
    pub fn bytes(self) -> usize {
        (self.size.rows() + 1) * usize::from(self.band_bytes)
    }

    /// The spot of a cell, in a plane that starts at this byte.
    pub fn spot(self, start: usize, row: usize, column: usize) -> Spot {
        let bits = column * COLUMN_BITS;
        Spot {
            byte: (start + row * usize::from(self.band_bytes) + bits / 8) as u16,
            bit: (bits % 8) as u8,
        }
    }

    /// Makes every cell of a zeroed plane read as outside.
    pub fn fill(self, state: &mut [u8], start: usize) {
        let column_outside = u64::from(OUTSIDE) << CODE_BITS | u64::from(OUTSIDE);
        for band in 0..=self.size.rows() {
            for column in 0..self.size.columns() + 2 {
                self.flip_bits(state, self.spot(start, band, column), 0, column_outside);
            }
        }
    }

    /// Appends the feature of each window of a plane, whose window 0 is `first_feature`.
    pub fn list_windows(
        self,
        state: &[u8],
        start: usize,
        first_feature: usize,
        features: &mut Vec<u32>,
    ) {
        for band in 0..=self.size.rows() {
            features.extend((0..=self.size.columns()).map(|column| {
                let number = self.bits(state, self.spot(start, band, column), 0) as usize % WINDOWS;
                (first_feature + number) as u32
            }));
        }
    }

    /// The sum of the weights of a plane's windows.
    pub fn weigh(self, state: &[u8], start: usize, weights: &WindowWeights) -> i32 {
        let mut sum = 0;
        for band in 0..=self.size.rows() {
            for column in 0..=self.size.columns() {
                let number = self.bits(state, self.spot(start, band, column), 0) as usize % WINDOWS;
                sum += i32::from(weights[number]);
            }
        }
        sum
    }

    /// Changes a cell's code from one to another.
    #[inline(always)]
    pub fn recode(self, state: &mut [u8], spot: Spot, old: u8, new: u8) {
        self.flip_bits(state, spot, 0, as_lower(old ^ new, 1));
        self.flip_bits(state, spot, 1, as_upper(old ^ new, 1));
    }

    /// What `recode` would add to the weights of the four windows that hold the cell.
    #[inline(always)]
    pub fn recode_gain(
        self,
        state: &[u8],
        weights: &WindowWeights,
        spot: Spot,
        old: u8,
        new: u8,
    ) -> i32 {
        gain::<2>(weights, self.bits(state, spot, 0), as_lower(old ^ new, 1))
            + gain::<2>(weights, self.bits(state, spot, 1), as_upper(old ^ new, 1))
    }

    /// What a step would add to the weights of the six windows that hold the blank or the tile, whose code
    /// would go from `old` to `new`. The spot is that of whichever comes first in reading order.
    #[inline(always)]
    pub fn step_gain(
        self,
        state: &[u8],
        weights: &WindowWeights,
        spot: Spot,
        step: Direction,
        old: u8,
        new: u8,
    ) -> i32 {
        let [first, second] = match step {
            Direction::Down | Direction::Right => [BLANK ^ new, old ^ BLANK],
            Direction::Up | Direction::Left => [old ^ BLANK, BLANK ^ new],
        };
        let band = |below| self.bits(state, spot, below);
        match step {
            Direction::Left | Direction::Right => {
                gain::<3>(weights, band(0), as_lower(first, 1) | as_lower(second, 2))
                    + gain::<3>(weights, band(1), as_upper(first, 1) | as_upper(second, 2))
            }
            Direction::Down | Direction::Up => {
                gain::<2>(weights, band(0), as_lower(first, 1))
                    + gain::<2>(weights, band(1), as_upper(first, 1) | as_lower(second, 1))
                    + gain::<2>(weights, band(2), as_upper(second, 1))
            }
        }
    }

    /// At least five columns of the band that is this many below a spot's.
    #[inline(always)]
    fn bits(self, state: &[u8], spot: Spot, below: usize) -> u64 {
        let start = usize::from(spot.byte) + below * usize::from(self.band_bytes);
        let word = state[start..start + PADDING].try_into().unwrap_or_default();
        u64::from_le_bytes(word) >> spot.bit
    }

    #[inline(always)]
    fn flip_bits(self, state: &mut [u8], spot: Spot, below: usize, flips: u64) {
        let start = usize::from(spot.byte) + below * usize::from(self.band_bytes);
        if let Ok(word) = <&mut [u8; 4]>::try_from(&mut state[start..start + 4]) {
            *word = (u32::from_le_bytes(*word) ^ (flips as u32) << spot.bit).to_le_bytes();
        }
    }
}

/// A code as the upper cell of a band's column.
#[inline(always)]
fn as_upper(code: u8, column: usize) -> u64 {
    u64::from(code) << (column * COLUMN_BITS)
}

#[inline(always)]
fn as_lower(code: u8, column: usize) -> u64 {
    as_upper(code, column) << CODE_BITS
}

/// What flipping some bits of a band adds to the weights of its first windows.
#[inline(always)]
fn gain<const COUNT: usize>(weights: &WindowWeights, band: u64, flips: u64) -> i32 {
    let weight =
        |band: u64, column| i32::from(weights[(band >> (column * COLUMN_BITS)) as usize % WINDOWS]);
    let mut gain = 0;
    for column in 0..COUNT {
        gain += weight(band ^ flips, column) - weight(band, column);
    }
    gain
}
