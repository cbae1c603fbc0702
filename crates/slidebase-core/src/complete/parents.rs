//! The walk that follows a full table's parents. An entry's *parent* is the direction of its first
//! best move.
//!
//! A walk is a chain of reads that each wait for the last, so up to `N` boards go side by side, and
//! their waits overlap. A walk takes as many steps as its first entry says, and must then be at the goal.

use core::cmp::Reverse;

use super::{index::Cursor, lookup::Lookup};
use crate::{Path, TableError, format::Entries, limits::MAX_PACKED_STEPS};

/// A *trail* is a word of stored directions, two bits each. Each new one is shifted in at the top.
const TRAIL_STEPS: u8 = 32;
const TRAILS: usize = MAX_PACKED_STEPS / TRAIL_STEPS as usize;

/// One of the walks of a batch.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// Its board's place in the batch.
    lane: u8,
    /// Its length, which is 0 for an unsolvable board.
    steps: u8,
}

impl Lookup {
    /// Writes the path from each start, which comes with whether it is solvable, to the same place in `out`.
    pub(super) fn follow_parents<const N: usize>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        let mut walks = [Walk::default(); N];
        let walks = &mut walks[..starts.len()];
        for ((walk, &(at, is_solvable)), lane) in walks.iter_mut().zip(starts).zip(0..) {
            let distance = self.distance_in(entries.byte(at.entry())?, at) as u8;
            *walk = Walk { lane, steps: distance * u8::from(is_solvable) };
        }
        // With the longest walks first, those still going are always a prefix.
        walks.sort_unstable_by_key(|walk| Reverse(u16::from_le_bytes([walk.lane, walk.steps])));

        let mut cursors = [Cursor::default(); N];
        for (cursor, walk) in cursors.iter_mut().zip(&*walks) {
            (*cursor, _) = starts[usize::from(walk.lane)];
        }

        let mut trails = [[0_u64; N]; TRAILS];
        let mut going = walks.len();
        let longest = walks.first().map_or(0, |walk| walk.steps);
        for step in 0..longest {
            going -= walks[..going].iter().rev().take_while(|walk| walk.steps <= step).count();
            let trails = &mut trails[usize::from(step / TRAIL_STEPS)];
            self.step_to_parents(entries, &mut cursors[..going], trails)?;
        }

        for (slot, walk) in walks.iter().enumerate() {
            let (_, is_solvable) = starts[usize::from(walk.lane)];
            if is_solvable & !self.index.is_goal(cursors[slot]) {
                return Err(TableError::Entries);
            }
            let path = self.path_of_trails(&trails, slot, walk.steps);
            out[usize::from(walk.lane)] = is_solvable.then_some(path);
        }
        Ok(())
    }

    /// Takes each cursor to its parent, and adds that step to its trail. It is never inlined, because
    /// only on its own does its loop fit the registers.
    #[inline(never)]
    fn step_to_parents(
        &self,
        entries: Entries<'_>,
        cursors: &mut [Cursor],
        trails: &mut [u64],
    ) -> Result<(), TableError> {
        for (at, trail) in cursors.iter_mut().zip(trails) {
            let entry = entries.byte(at.entry())?;
            *at = self.index.parent(*at, entry);
            *trail = *trail >> 2 | u64::from(entry) << 62;
            entries.prefetch(at.entry());
        }
        Ok(())
    }

    /// The path, in the user's directions, of the walk that had this slot.
    #[inline(always)]
    fn path_of_trails<const N: usize>(
        &self,
        trails: &[[u64; N]; TRAILS],
        slot: usize,
        steps: u8,
    ) -> Path {
        let mut packed = [0; TRAILS];
        let earlier_steps = (0..steps).step_by(TRAIL_STEPS.into());
        for ((word, trails), earlier) in packed.iter_mut().zip(trails).zip(earlier_steps) {
            let unused_bits = 64 - 2 * (steps - earlier).min(TRAIL_STEPS);
            *word = self.index.user_directions(trails[slot]) >> unused_bits;
        }
        Path::from_packed(packed, steps)
    }
}
