//! A batch of 3x3 distances with AVX2. Ranking here is arithmetic alone, so the compiler takes eight
//! boards to an instruction, which is about twice as fast as `Lookup::peek`, the portable twin.

use super::{
    lookup::Lookup,
    three_by_three::{ORDERS, Payload},
    walk::LANES,
};
use crate::{Board, Layout, Metric, cpu, index::order};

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
        let offsets: [_; 9] = core::array::from_fn(|stored| 4 * frame.user_cell(stored));
        // A nibble for each of the user's tiles from 1: its stored name, from 0.
        let names =
            (1..9).rev().fold(0_u32, |names, tile| names << 4 | (frame.tile(tile) as u32 - 1));
        let colours =
            (0..9).rev().fold(0_u32, |colours, cell| colours << 1 | u32::from(shape.colour(cell)));
        for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
            let mut cells = [boards[0].cells; LANES];
            cells.iter_mut().zip(boards).for_each(|(cells, board)| *cells = board.cells);
            // Nibble `t` of `smaller` counts the later tiles that are smaller than tile `t`.
            let (mut smaller, mut digits, mut blanks) =
                ([0_u32; LANES], [0_u32; LANES], [0_u32; LANES]);
            for (stored, &offset) in offsets.iter().enumerate().rev() {
                for lane in 0..LANES {
                    let tile = (cells[lane] >> offset) as u32 & 15;
                    let name = names.unbounded_shr(tile.wrapping_sub(1).wrapping_mul(4)) & 15;
                    let (shift, blank) =
                        if tile == 0 { (32, stored as u32) } else { (4 * name, 0) };
                    digits[lane] |= smaller[lane] & 15_u32.unbounded_shl(shift);
                    smaller[lane] += 0x1111_1110_u32.unbounded_shl(shift);
                    blanks[lane] |= blank;
                }
            }
            let entries: [u32; LANES] = core::array::from_fn(|lane| {
                (2..8).fold(blanks[lane] * ORDERS, |entry, tile| {
                    entry + (digits[lane] >> (4 * tile) & 15) * order::count(tile)
                })
            });
            // On a board of odd width, just the even orders are solvable.
            let flags: [u32; LANES] = core::array::from_fn(|lane| {
                let is_odd = (digits[lane] & 0x1111_1111).wrapping_mul(0x1111_1111) >> 28 & 1;
                is_odd << 1 | colours.unbounded_shr(blanks[lane]) & 1
            });
            for ((out, entry), flags) in out.iter_mut().zip(entries).zip(flags) {
                let stored = payload[(entry as usize).min(payload.len() - 1)];
                *out = (flags < 2).then_some(u32::from(stored >> 2) << 1 | flags & 1);
            }
        }
    }
}
