//! A batch of 3x3 distances with AVX2. That is about twice as fast as `Lookup::peek` for each board.
//!
//! Ranking here is arithmetic alone, on arrays with a byte for each board, so the compiler takes 32 boards
//! to an instruction.

// The loops over lanes index several arrays alike, which is the form that the compiler vectorises.
#![allow(clippy::needless_range_loop)]

use core::{array::from_fn, ptr};

use super::{
    lookup::{LANES, Lookup},
    three_by_three::{self, ORDERS, Payload},
};
use crate::{
    Board, Layout, Metric, cpu,
    format::Entries,
    index::{Frame, order},
    prefetch,
};

/// How many boards ahead to fetch, so that the caller's next few hundred are in the cache.
const AHEAD: usize = 256;

/// A value for each board of a chunk.
type Lanes<T> = [T; LANES];

/// Exists only on a CPU with AVX2, for a full 3x3 table in `stm`.
pub(super) struct Avx2Distances<'a> {
    frame: &'a Frame,
    payload: &'a Payload,
}

impl Lookup {
    /// The vector way to this many distances, if the table and the CPU allow it and it pays.
    pub(super) fn avx2_distances<'a>(
        &'a self,
        entries: Entries<'a>,
        boards: usize,
    ) -> Option<Avx2Distances<'a>> {
        let payload = three_by_three::payload(entries)?;
        let suits = self.layout == Layout::Full && self.metric == Metric::Stm && boards >= LANES;
        (suits && cpu::has_avx2()).then_some(Avx2Distances { frame: self.index.frame(), payload })
    }
}

impl Avx2Distances<'_> {
    /// As `Lookup::distances`.
    pub fn write(&self, boards: &[Board], out: &mut [Option<u32>]) {
        #[allow(unsafe_code)]
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            write_distances(self.frame, self.payload, boards, out);
        }
    }
}

#[target_feature(enable = "avx2")]
fn write_distances(frame: &Frame, payload: &Payload, boards: &[Board], out: &mut [Option<u32>]) {
    let user_cells: [usize; 9] = from_fn(|stored| frame.user_cell(stored));
    // The user's name for each stored tile, numbered from 0.
    let mut user_tiles = [0; 8];
    for tile in 1..9 {
        user_tiles[(frame.tile(tile) - 1) % 8] = tile as u8;
    }
    // A bit for each stored cell.
    let mut colours = 0_u32;
    for cell in 0..9 {
        colours |= u32::from(frame.shape().colour(cell)) << cell;
    }

    for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
        let by_user_cell = unpack(boards);
        let by_cell = user_cells.map(|cell| by_user_cell[cell]);
        let blanks = cells_of(0, &by_cell);
        let mut by_tile = [[0; LANES]; 8];
        for (cells, tile) in by_tile.iter_mut().zip(user_tiles) {
            *cells = cells_of(tile, &by_cell);
        }
        let (indices, inversions) = rank(&by_tile);

        let mut stored = [0_u8; LANES];
        for lane in 0..LANES {
            let entry = blanks[lane] as usize * ORDERS as usize + usize::from(indices[lane]);
            stored[lane] = payload[entry.min(payload.len() - 1)];
        }
        for (lane, out) in out.iter_mut().enumerate().take(LANES) {
            let colour = colours.wrapping_shr(blanks[lane] as u32) & 1;
            let distance = u32::from(stored[lane] >> 2) << 1 | colour;
            // On a board of odd width, just the even orders are solvable.
            *out = inversions[lane].is_multiple_of(2).then_some(distance);
        }
    }
}

/// The tile in each of the nine cells.
#[inline(always)]
fn unpack(boards: &[Board]) -> [Lanes<u8>; 9] {
    let mut first_eight = [0_u32; LANES];
    let mut ninth = [0_u8; LANES];
    for ((eight, ninth), board) in first_eight.iter_mut().zip(&mut ninth).zip(boards) {
        prefetch(ptr::from_ref(board).wrapping_add(AHEAD));
        *eight = board.cells as u32;
        *ninth = (board.cells >> 32) as u8;
    }
    let mut by_cell = [ninth; 9];
    for (pair, shift) in by_cell.chunks_exact_mut(2).zip([0, 8, 16, 24]) {
        for lane in 0..LANES {
            let byte = (first_eight[lane] >> shift) as u8;
            pair[0][lane] = byte & 15;
            pair[1][lane] = byte >> 4;
        }
    }
    by_cell
}

/// The cell that holds this tile.
#[inline(always)]
fn cells_of(tile: u8, by_cell: &[Lanes<u8>; 9]) -> Lanes<i8> {
    let mut cells = [0; LANES];
    for (cell, tiles) in (0..).zip(by_cell) {
        for lane in 0..LANES {
            cells[lane] |= cell & -i8::from(tiles[lane] == tile);
        }
    }
    cells
}

/// The halved index and the number of inversions, from the cell of each tile.
#[inline(always)]
fn rank(by_tile: &[Lanes<i8>; 8]) -> (Lanes<u16>, Lanes<u8>) {
    let mut indices = [0_u16; LANES];
    let mut inversions = [0_u8; LANES];
    for tile in 1..8 {
        let mut digits = [0_u8; LANES];
        for smaller in &by_tile[..tile] {
            for lane in 0..LANES {
                digits[lane] += u8::from(smaller[lane] > by_tile[tile][lane]);
            }
        }
        for lane in 0..LANES {
            indices[lane] += u16::from(digits[lane]) * order::count(tile) as u16;
            inversions[lane] += digits[lane];
        }
    }
    (indices, inversions)
}
