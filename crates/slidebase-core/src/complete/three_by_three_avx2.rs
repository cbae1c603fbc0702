//! A batch of walks with AVX2. A step here is arithmetic alone, so the compiler takes eight walks to an
//! instruction. `Lookup::follow_parents` is the portable twin.

use core::hint::select_unpredictable as select;

use super::{
    index::Cursor,
    lookup::Lookup,
    three_by_three::{EDGES, ORDERS, Payload, RADIUS, STRIDES, pick, turned},
    walk::LANES,
};
use crate::{Path, TableError, cpu, index::order};

/// An array for each field.
struct Walks {
    ring: [u32; LANES],
    blank: [u32; LANES],
    entry: [u32; LANES],
    distance: [u32; LANES],
}

impl Lookup {
    /// As `follow_parents`, unless the size or the CPU rules it out.
    pub(super) fn follow_3x3_with_avx2(
        &self,
        payload: &[u8],
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Option<Result<(), TableError>> {
        let payload = payload.try_into().ok().filter(|_| cpu::has_avx2())?;
        #[allow(unsafe_code)]
        // SAFETY: the CPU has AVX2.
        Some(unsafe { self.follow_vectorised(payload, starts, out) })
    }

    #[target_feature(enable = "avx2")]
    fn follow_vectorised(
        &self,
        payload: &Payload,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        let read = |entry: u32| payload.get(entry as usize).copied().ok_or(TableError::Entries);
        let zeros = [0; LANES];
        let mut walks = Walks { ring: zeros, blank: zeros, entry: zeros, distance: zeros };
        for (lane, &(at, solvable)) in (0..LANES).zip(starts) {
            let entry = at.entry() as u32;
            (walks.ring[lane], walks.blank[lane]) = (self.index.ring(at), entry / ORDERS);
            walks.entry[lane] = entry;
            walks.distance[lane] = self.distance_in(read(entry)?, at) * u32::from(solvable);
        }

        let longest = walks.distance.into_iter().fold(0, u32::max);
        if longest > RADIUS {
            return Err(TableError::Entries);
        }
        let (mut parents, mut trails, mut is_sound) = (zeros, [zeros; 2], true);
        for step in 0..longest {
            for (parent, &entry) in parents.iter_mut().zip(&walks.entry) {
                *parent = read(entry)?.into();
            }
            is_sound &= walks.step(step, &parents, &mut trails[step as usize / 16]);
        }

        for ((lane, &(_, solvable)), out) in (0..LANES).zip(starts).zip(out) {
            is_sound &= !solvable | (walks.entry[lane] == self.index.goal_entry());
            let trail = u64::from(trails[0][lane]) | u64::from(trails[1][lane]) << 32;
            *out = solvable.then_some(self.path_of(trail, walks.distance[lane]));
        }
        if is_sound { Ok(()) } else { Err(TableError::Entries) }
    }
}

impl Walks {
    /// Takes each walk that is not over to its parent, and says whether all stayed on the board.
    #[inline(always)]
    fn step(&mut self, step: u32, entries: &[u32; LANES], trails: &mut [u32; LANES]) -> bool {
        let mut strayed = 0;
        for lane in 0..LANES {
            let (ring, blank, parent) = (self.ring[lane], self.blank[lane], entries[lane] % 4);
            let (rings, stride) = (turned(ring), pick(parent, STRIDES));
            let passes = passes(select(parent == 0, rings[0], ring) >> 20);
            let change = stride
                .wrapping_mul(ORDERS)
                .wrapping_add(pick(parent, [passes.wrapping_neg(), 0, 0, passes]));

            // Past its end a walk keeps its entry, and the rest no longer matters.
            let is_going = step < self.distance[lane];
            self.entry[lane] = self.entry[lane].wrapping_add(select(is_going, change, 0));
            (self.ring[lane], self.blank[lane]) = (pick(parent, rings), blank.wrapping_add(stride));
            trails[lane] |= parent << (2 * (step % 16));
            strayed |= select(is_going, pick(parent, EDGES).unbounded_shr(blank), 0);
        }
        strayed & 1 == 0
    }
}

/// `PASSES`, without the table.
#[inline(always)]
fn passes(three: u32) -> u32 {
    const SMALL: u32 = u32::from_le_bytes([1, 3, 12, 60]);
    let passing = |a: u32, b: u32| {
        let larger = a.max(b);
        let small = SMALL.unbounded_shr(larger.wrapping_sub(2).wrapping_mul(8)) & 0xff;
        let large = select(larger > 6, order::count(7), order::count(6));
        let weight = select(larger > 5, large, small);
        select(a < b, weight, weight.wrapping_neg())
    };
    passing(three & 15, three >> 4 & 15).wrapping_add(passing(three & 15, three >> 8))
}
