//! A batch of 3x3 walks with AVX2, which gives what `Lookup::follow_parents` does.
//!
//! A step here is arithmetic alone, on the rings of `three_by_three`, so the compiler takes eight walks
//! to an instruction.

use core::hint::select_unpredictable as select;

use super::{
    index::Cursor,
    lookup::{LANES, Lookup},
    three_by_three::{
        self, EDGES, LAST_THREE, ORDERS, Payload, RADIUS, STRIDES, pick, read, rings_after,
    },
};
use crate::{Direction, Path, TableError, cpu, format::Entries, index::order};

/// The steps that one 32-bit trail holds, at two bits each. Two trails hold any path.
const TRAIL_STEPS: u32 = 16;

/// A value for each walk of a batch.
type Lanes = [u32; LANES];

/// Exists only on a CPU with AVX2, for a full 3x3 table.
pub(super) struct Avx2Paths<'a> {
    lookup: &'a Lookup,
    payload: &'a Payload,
}

impl Lookup {
    /// The vector way to follow parents, if the table and the CPU allow it.
    pub(super) fn avx2_paths<'a>(&'a self, entries: Entries<'a>) -> Option<Avx2Paths<'a>> {
        let payload = three_by_three::payload(entries)?;
        cpu::has_avx2().then_some(Avx2Paths { lookup: self, payload })
    }
}

impl Avx2Paths<'_> {
    /// As `Lookup::follow_parents`.
    pub fn write(
        &self,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        #[allow(unsafe_code)]
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            write_paths(self.lookup, self.payload, starts, out)
        }
    }
}

#[target_feature(enable = "avx2")]
fn write_paths(
    lookup: &Lookup,
    payload: &Payload,
    starts: &[(Cursor, bool)],
    out: &mut [Option<Path>],
) -> Result<(), TableError> {
    let mut walks = Walks { ring: [0; _], blank: [0; _], entry: [0; _], steps: [0; _] };
    for (lane, &(at, is_solvable)) in (0..LANES).zip(starts) {
        let entry = at.entry() as u32;
        walks.ring[lane] = lookup.index.ring(at);
        walks.blank[lane] = entry / ORDERS;
        walks.entry[lane] = entry;
        walks.steps[lane] = lookup.distance_in(read(payload, entry)?, at) * u32::from(is_solvable);
    }
    let longest = walks.steps.into_iter().fold(0, u32::max);
    if longest > RADIUS {
        return Err(TableError::Entries);
    }

    let mut stored: Lanes = [0; _];
    let mut trails: [Lanes; 2] = [[0; _]; 2];
    let mut is_sound = true;
    for step in 0..longest {
        for (byte, &entry) in stored.iter_mut().zip(&walks.entry) {
            *byte = read(payload, entry)?.into();
        }
        is_sound &= walks.step(step, &stored, &mut trails[(step / TRAIL_STEPS) as usize]);
    }

    for ((lane, &(_, is_solvable)), out) in (0..LANES).zip(starts).zip(out) {
        is_sound &= !is_solvable | (walks.entry[lane] == lookup.index.goal_entry());
        let trail = u64::from(trails[0][lane]) | u64::from(trails[1][lane]) << 32;
        *out = is_solvable.then_some(lookup.path_of(trail, walks.steps[lane]));
    }
    if is_sound { Ok(()) } else { Err(TableError::Entries) }
}

/// Where each walk of a batch is.
struct Walks {
    ring: Lanes,
    blank: Lanes,
    entry: Lanes,
    /// Its length, which is 0 for an unsolvable board.
    steps: Lanes,
}

impl Walks {
    /// Takes each walk that is not over to the parent that its `stored` byte names, and says whether
    /// all stayed on the board.
    #[inline(always)]
    fn step(&mut self, step: u32, stored: &Lanes, trails: &mut Lanes) -> bool {
        let mut off_board = 0;
        for lane in 0..LANES {
            let ring = self.ring[lane];
            let blank = self.blank[lane];
            let parent = stored[lane] % 4;
            let rings = rings_after(ring);
            let [ring_below, ..] = rings;
            let stride = pick(parent, STRIDES);

            // A step down undoes what a step up from the cell below does.
            let passed = passes(select(parent == Direction::Down as u32, ring_below, ring));
            let order_change = pick(parent, [passed.wrapping_neg(), 0, 0, passed]);
            let change = stride.wrapping_mul(ORDERS).wrapping_add(order_change);

            // Past its end a walk keeps its entry, and the rest no longer matters.
            let is_going = step < self.steps[lane];
            self.entry[lane] = self.entry[lane].wrapping_add(select(is_going, change, 0));
            self.ring[lane] = pick(parent, rings);
            self.blank[lane] = blank.wrapping_add(stride);
            trails[lane] |= parent << (2 * (step % TRAIL_STEPS));
            off_board |= select(is_going, pick(parent, EDGES).unbounded_shr(blank), 0);
        }
        off_board & 1 == 0
    }
}

/// What it adds to an index when the first of a ring's last three tiles passes the other two. It is
/// worked out, since a vector cannot cheaply read a table.
#[inline(always)]
fn passes(ring: u32) -> u32 {
    let three = ring >> LAST_THREE;
    let moving = three & 15;
    passing(moving, three >> 4 & 15).wrapping_add(passing(moving, three >> 8))
}

/// `order::passing` for tiles below 8, without a read.
#[inline(always)]
fn passing(moving: u32, passed: u32) -> u32 {
    const WEIGHTS_OF_2_TO_5: u32 = u32::from_le_bytes([1, 3, 12, 60]);
    let larger = moving.max(passed);
    let if_small = WEIGHTS_OF_2_TO_5.unbounded_shr(larger.wrapping_sub(2).wrapping_mul(8)) & 0xff;
    let if_large = select(larger > 6, order::count(7), order::count(6));
    let weight = select(larger > 5, if_large, if_small);
    select(moving < passed, weight, weight.wrapping_neg())
}
