//! Follows parents on 3x3, the size that is asked about most.
//!
//! Its eight tiles fit 32 bits, as a *ring*: a nibble for each stored tile, numbered from 0, in reading
//! order from the blank onwards and round again. A move turns the ring. A vertical one also takes a
//! tile past two others, at an end of the ring.

use core::hint::select_unpredictable as select;

use super::{index::Cursor, lookup::Lookup};
use crate::{Path, TableError, index::order};

pub(super) const ORDERS: u32 = order::count(8);
/// No 3x3 board is farther, so a path fits 64 bits.
pub(super) const RADIUS: u32 = 31;

/// The entries of a full 3x3 table. No other size has as many.
pub type Payload = [u8; 9 * ORDERS as usize];

/// What it adds to an index when the first of three tiles passes the other two.
static PASSES: [i16; 0x778] = {
    let (mut passes, mut three) = ([0; 0x778], 0);
    while three < passes.len() {
        let (tile, b, c) = (three & 7, three >> 4 & 7, three >> 8);
        passes[three] = order::passing(tile, b).wrapping_add(order::passing(tile, c)) as i16;
        three += 1;
    }
    passes
};

impl Lookup {
    /// The path from a solvable board.
    #[inline]
    pub(super) fn follow_3x3(&self, payload: &Payload, at: Cursor) -> Result<Path, TableError> {
        let read = |entry: u32| payload.get(entry as usize).copied().ok_or(TableError::Entries);
        let passes = |three: u32| i32::from(PASSES[three as usize & 0x777]) as u32;
        let (mut ring, mut entry) = (self.index.ring(at), at.entry() as u32);
        let (mut blank, mut strayed, mut trail) = (entry / ORDERS, 0, 0_u64);
        let distance = self.distance_in(read(entry)?, at);
        for _ in 0..distance {
            let parent = read(entry)?.into();
            // Every neighbour is worked out while the read is under way, and the parent only picks one.
            let rings = turned(ring);
            let entries = [
                (entry + 3 * ORDERS).wrapping_sub(passes(rings[0] >> 20)),
                entry.wrapping_sub(ORDERS),
                entry + ORDERS,
                entry.wrapping_sub(3 * ORDERS).wrapping_add(passes(ring >> 20)),
            ];
            (ring, entry) = (pick(parent, rings), pick(parent, entries));
            strayed |= EDGES[parent as usize % 4].wrapping_shr(blank);
            blank = blank.wrapping_add(STRIDES[parent as usize % 4]);
            trail = trail >> 2 | u64::from(parent) << 62;
        }
        if distance > RADIUS || strayed & 1 == 1 || entry != self.index.goal_entry() {
            return Err(TableError::Entries);
        }
        Ok(self.path_of(trail.unbounded_shr(64 - 2 * distance), distance))
    }

    /// The path of up to `RADIUS` stored directions, from the lowest bits.
    #[inline(always)]
    pub(super) fn path_of(&self, trail: u64, steps: u32) -> Path {
        let packed = self.index.directions(trail) & ((1 << (2 * steps)) - 1);
        Path::from_packed([packed, 0, 0, 0, 0], steps as u8)
    }
}

/// For down, left, right and up: the cells that the blank cannot leave that way, and how far it goes.
pub(super) const EDGES: [u32; 4] = [0o700, 0o111, 0o444, 0o007];
pub(super) const STRIDES: [u32; 4] = [3, u32::MAX, 1, 3_u32.wrapping_neg()];

/// The ring after the blank has gone down, left, right or up.
#[inline(always)]
pub(super) fn turned(ring: u32) -> [u32; 4] {
    [
        ring >> 12 | ring << 24 | (ring & 0xf00) << 12,
        ring.rotate_left(4),
        ring.rotate_right(4),
        ring << 12 | ring >> 24 | (ring >> 12 & 0xf00),
    ]
}

/// The item for the parent that an entry names, without a branch or a read.
#[inline(always)]
pub(super) fn pick(entry: u32, [down, left, right, up]: [u32; 4]) -> u32 {
    let is_odd = entry & 1 != 0;
    select(entry & 2 != 0, select(is_odd, up, right), select(is_odd, left, down))
}
