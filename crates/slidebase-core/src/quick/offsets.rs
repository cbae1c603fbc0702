//! A tile's *offset* is the rows down and the columns right from where it is to its home.

use super::windows::{clip, code};
use crate::{Size, limits::MAX_SIDE};

/// An offset's number is that of `NO_OFFSET`, plus `ROW` for each row down and 1 for each column right.
pub(super) const ROW: usize = 2 * MAX_SIDE;
pub(super) const NO_OFFSET: usize = (MAX_SIDE - 1) * (ROW + 1);
pub(super) const OFFSETS: usize = ROW * ROW;

/// A *near offset* has both coordinates clipped to this.
const NEAR_REACH: i32 = 4;
const NEAR_SIDE: i32 = 2 * NEAR_REACH + 1;
pub(super) const NEAR_OFFSETS: usize = (NEAR_SIDE * NEAR_SIDE) as usize;

/// What follows from an offset.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Offset {
    /// How it reads in a window.
    pub code: u8,
    /// The number of its near offset.
    pub near: u8,
    /// Its rows plus its columns.
    pub distance: u8,
    /// The cells that it goes in each direction.
    pub ways: [i16; 4],
}

impl Offset {
    const fn new(down: i32, right: i32) -> Self {
        Self {
            code: code(down, right),
            near: (clip(down, NEAR_REACH) * NEAR_SIDE + clip(right, NEAR_REACH)) as u8,
            distance: (down.abs() + right.abs()) as u8,
            ways: [ahead(down), ahead(-right), ahead(right), ahead(-down)],
        }
    }
}

const fn ahead(cells: i32) -> i16 {
    if cells > 0 { cells as i16 } else { 0 }
}

/// Each offset, by its number.
pub(super) static BY_NUMBER: [Offset; OFFSETS] = {
    let farthest = MAX_SIDE as i32 - 1;
    let mut offsets = [Offset::new(0, 0); OFFSETS];
    let mut number = 0;
    while number < OFFSETS {
        offsets[number] =
            Offset::new((number / ROW) as i32 - farthest, (number % ROW) as i32 - farthest);
        number += 1;
    }
    offsets
};

/// The numbers of the offsets that a board of a size can have.
pub(super) fn numbers(size: Size) -> impl Iterator<Item = usize> {
    let first = NO_OFFSET - (size.rows() - 1) * ROW - (size.columns() - 1);
    let starts = (0..2 * size.rows() - 1).map(move |row| first + row * ROW);
    starts.flat_map(move |start| start..start + 2 * size.columns() - 1)
}
