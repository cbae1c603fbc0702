//! A batch of 3x3 distances with AVX2. Ranking here is arithmetic alone, on a byte a board, so the compiler
//! takes 32 boards to an instruction. That is about twice as fast as `Lookup::peek`, the portable twin.

use core::{array::from_fn, ptr};

use super::{
    lookup::Lookup,
    three_by_three::{ORDERS, Payload},
    walk::LANES,
};
use crate::{Board, Layout, Metric, cpu, index::order, prefetch};

/// How many boards ahead to fetch, so that the caller's next few hundred are in the cache.
const AHEAD: usize = 256;

impl Lookup {
    /// As `distances`, unless the table or the CPU rules it out.
    pub(super) fn distances_3x3_with_avx2(
        &self,
        payload: &[u8],
        boards: &[Board],
        out: &mut [Option<u32>],
    ) -> Option<()> {
        let suits = (self.layout, self.metric) == (Layout::Full, Metric::Stm)
            && boards.len() >= LANES
            && cpu::has_avx2();
        let payload = payload.try_into().ok().filter(|_| suits)?;
        #[allow(unsafe_code)]
        // SAFETY: the CPU has AVX2.
        unsafe {
            self.rank_vectorised(payload, boards, out)
        };
        Some(())
    }

    #[target_feature(enable = "avx2")]
    fn rank_vectorised(&self, payload: &Payload, boards: &[Board], out: &mut [Option<u32>]) {
        let (frame, shape) = (self.index.frame(), self.index.frame().shape());
        let cells: [_; 9] = from_fn(|stored| frame.user_cell(stored));
        // By the stored name, from 0: the user's tile.
        let mut tiles = [0; 8];
        (1..9).for_each(|tile| tiles[(frame.tile(tile) - 1) % 8] = tile as u8);
        let colours =
            (0..9).rev().fold(0_u32, |colours, cell| colours << 1 | u32::from(shape.colour(cell)));
        for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
            let (mut first_eight, mut ninth) = ([0_u32; LANES], [0_u8; LANES]);
            for ((eight, ninth), board) in first_eight.iter_mut().zip(&mut ninth).zip(boards) {
                prefetch(ptr::from_ref(board).wrapping_add(AHEAD));
                (*eight, *ninth) = (board.cells as u32, (board.cells >> 32) as u8);
            }
            let mut in_cell = [ninth; 9];
            for (pair, shift) in in_cell.chunks_exact_mut(2).zip([0, 8, 16, 24]) {
                for lane in 0..LANES {
                    let byte = (first_eight[lane] >> shift) as u8;
                    (pair[0][lane], pair[1][lane]) = (byte & 15, byte >> 4);
                }
            }
            let in_cell = cells.map(|cell| in_cell[cell]);
            let (blanks, mut places) = (places_of(0, &in_cell), [[0; LANES]; 8]);
            for (places, tile) in places.iter_mut().zip(tiles) {
                *places = places_of(tile, &in_cell);
            }

            let (mut orders, mut inversions) = ([0_u16; LANES], [0_u8; LANES]);
            for tile in 1..8 {
                let mut digits = [0_u8; LANES];
                for smaller in &places[..tile] {
                    (0..LANES).for_each(|lane| {
                        digits[lane] += u8::from(smaller[lane] > places[tile][lane])
                    });
                }
                for lane in 0..LANES {
                    orders[lane] += u16::from(digits[lane]) * order::count(tile) as u16;
                    inversions[lane] += digits[lane];
                }
            }
            let mut stored = [0_u8; LANES];
            for lane in 0..LANES {
                let entry = blanks[lane] as usize * ORDERS as usize + usize::from(orders[lane]);
                stored[lane] = payload[entry.min(payload.len() - 1)];
            }
            for (lane, out) in out.iter_mut().enumerate().take(LANES) {
                let colour = colours.wrapping_shr(blanks[lane] as u32) & 1;
                // On a board of odd width, just the even orders are solvable.
                *out = inversions[lane]
                    .is_multiple_of(2)
                    .then_some(u32::from(stored[lane] >> 2) << 1 | colour);
            }
        }
    }
}

/// The cell that holds this tile, in each lane.
#[inline(always)]
fn places_of(tile: u8, in_cell: &[[u8; LANES]; 9]) -> [i8; LANES] {
    let mut places = [0; LANES];
    for (cell, tiles) in (0..).zip(in_cell) {
        (0..LANES).for_each(|lane| places[lane] |= cell & -i8::from(tiles[lane] == tile));
    }
    places
}
