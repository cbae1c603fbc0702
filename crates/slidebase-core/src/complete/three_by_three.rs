//! Follows parents on 3x3, the size that is asked about most.
//!
//! Its eight tiles fit 32 bits, as a *ring*: a nibble for each stored tile, numbered from 0, in reading
//! order from the blank onwards and round again. A move turns the ring. A vertical one also takes a
//! tile past two others, at an end of the ring.

use core::hint::select_unpredictable as select;

use super::{index::Cursor, lookup::Lookup};
use crate::{Path, TableError, format::Entries, index::order};

/// The entries for each cell of the blank.
pub(super) const ORDERS: u32 = order::count(8);
/// No 3x3 board is farther, so a path fits 64 bits.
pub(super) const RADIUS: u32 = 31;

/// For down, left, right and up: a bit for each cell that the blank cannot leave that way.
pub(super) const EDGES: [u32; 4] = [0b111_000_000, 0b001_001_001, 0b100_100_100, 0b000_000_111];
/// For down, left, right and up: what a step adds to the blank's cell, with wrapping.
pub(super) const STRIDES: [u32; 4] = [3, 1_u32.wrapping_neg(), 1, 3_u32.wrapping_neg()];

/// Shifts a ring down to its last three tiles.
pub(super) const LAST_THREE: u32 = 20;
/// The bits that three tiles can have set.
const THREE_TILES: usize = 0x777;

/// The entries of a full 3x3 table. No other size has as many.
pub type Payload = [u8; 9 * ORDERS as usize];

/// The entries, if they are those of a full 3x3 table and have all passed their checksums.
#[inline(always)]
pub(super) fn payload(entries: Entries<'_>) -> Option<&Payload> {
    entries.checked()?.try_into().ok()
}

/// One entry. Only wrong entries lead to a place outside the payload.
#[inline(always)]
pub(super) fn read(payload: &Payload, entry: u32) -> Result<u8, TableError> {
    payload.get(entry as usize).copied().ok_or(TableError::Entries)
}

/// What it adds to an index when the first of three tiles passes the other two.
static PASSES: [i16; THREE_TILES + 1] = {
    let mut passes = [0; THREE_TILES + 1];
    let mut three = 0;
    while three < passes.len() {
        let moving = three & 7;
        let past_second = order::passing(moving, three >> 4 & 7);
        let past_third = order::passing(moving, three >> 8);
        passes[three] = past_second.wrapping_add(past_third) as i16;
        three += 1;
    }
    passes
};

/// What it adds to an index when the first of a ring's last three tiles passes the other two.
#[inline(always)]
fn passes(ring: u32) -> u32 {
    i32::from(PASSES[(ring >> LAST_THREE) as usize & THREE_TILES]) as u32
}

impl Lookup {
    /// The path from a solvable board.
    #[inline]
    pub(super) fn follow_3x3(&self, payload: &Payload, at: Cursor) -> Result<Path, TableError> {
        let mut ring = self.index.ring(at);
        let mut entry = at.entry() as u32;
        let mut blank = entry / ORDERS;
        // Its lowest bit says that a wrong parent has led off the board.
        let mut off_board = 0;
        // The stored directions so far. Each is shifted in at the top.
        let mut trail = 0_u64;

        let distance = self.distance_in(read(payload, entry)?, at);
        for _ in 0..distance {
            let parent = read(payload, entry)?.into();
            // Every neighbour is worked out while the read is under way, and the parent only picks one.
            let rings = rings_after(ring);
            let [ring_below, ..] = rings;
            let neighbours = [
                (entry + 3 * ORDERS).wrapping_sub(passes(ring_below)),
                entry.wrapping_sub(ORDERS),
                entry + ORDERS,
                entry.wrapping_sub(3 * ORDERS).wrapping_add(passes(ring)),
            ];
            ring = pick(parent, rings);
            entry = pick(parent, neighbours);
            off_board |= EDGES[parent as usize % 4].wrapping_shr(blank);
            blank = blank.wrapping_add(STRIDES[parent as usize % 4]);
            trail = trail >> 2 | u64::from(parent) << 62;
        }
        if distance > RADIUS || off_board & 1 == 1 || entry != self.index.goal_entry() {
            return Err(TableError::Entries);
        }
        Ok(self.path_of(trail.unbounded_shr(64 - 2 * distance), distance))
    }

    /// The path of up to `RADIUS` stored directions, from the lowest bits.
    #[inline(always)]
    pub(super) fn path_of(&self, trail: u64, steps: u32) -> Path {
        let packed = self.index.user_directions(trail) & ((1 << (2 * steps)) - 1);
        Path::from_packed([packed, 0, 0, 0, 0], steps as u8)
    }
}

/// The ring after the blank has gone down, left, right or up.
#[inline(always)]
fn rings_after(ring: u32) -> [u32; 4] {
    [
        ring >> 12 | ring << 24 | (ring & 0xf00) << 12,
        ring.rotate_left(4),
        ring.rotate_right(4),
        ring << 12 | ring >> 24 | (ring >> 12 & 0xf00),
    ]
}

/// The item for the parent that an entry names, without a branch or a read.
#[inline(always)]
fn pick(entry: u32, [down, left, right, up]: [u32; 4]) -> u32 {
    let is_odd = entry & 1 != 0;
    select(entry & 2 != 0, select(is_odd, up, right), select(is_odd, left, down))
}
