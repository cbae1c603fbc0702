//! The walk that reads neighbours until one is nearer. It serves every complete table.
//!
//! A walk is a chain of reads that each wait for the last, so up to `N` boards go side by side, and
//! their waits overlap. Whether a neighbour is nearer cannot be predicted, so the code selects values
//! where it would otherwise branch. Each walk is bounded, whatever the entries say.

use core::hint::select_unpredictable as select;

use super::{
    index::Cursor,
    lookup::{Lookup, Probe, level_below},
};
use crate::{Direction, Metric, Path, TableError, format::Entries, limits::MAX_PACKED_STEPS};

/// One of the walks of a batch.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// The board that it has reached.
    at: Cursor,
    /// That board's distance modulo 4.
    level: u8,
    /// A bit for each direction left to try. The lowest is being tried.
    candidates: u8,
    /// The neighbour that is being tried.
    tried: Cursor,
    /// In `mtm`, the shorter slides in that direction that have been tried already.
    shorter_slides: u8,
    /// Its board's place in the batch.
    lane: u8,
}

impl Walk {
    /// The direction that is being tried.
    #[inline(always)]
    fn direction(&self) -> Direction {
        Direction::from_bits(self.candidates.trailing_zeros() as u8)
    }
}

impl Lookup {
    /// Writes the path from each start, which comes with whether it is solvable, to the same place in `out`.
    pub(super) fn try_neighbours<const N: usize>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        match self.metric {
            Metric::Stm => self.try_neighbours_in::<N, false>(entries, starts, out),
            Metric::Mtm => self.try_neighbours_in::<N, true>(entries, starts, out),
        }
    }

    fn try_neighbours_in<const N: usize, const MTM: bool>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        // The walks that are still going are the first of these.
        let mut walks = [Walk::default(); N];
        let mut going = 0;
        for (&(at, is_solvable), lane) in starts.iter().zip(0..) {
            let Probe { level, candidates } = self.probe(entries, at)?;
            let candidates = candidates & self.index.legal(at);
            walks[going] = Walk { at, level, candidates, tried: at, shorter_slides: 0, lane };
            going += usize::from(is_solvable & !self.index.is_goal(at));
        }

        let mut paths = [Path::new(self.metric); N];
        while going > 0 {
            for walk in &mut walks[..going] {
                let from = if MTM { walk.tried } else { walk.at };
                walk.tried = self.index.legal_step(from, walk.direction());
                self.prefetch(entries, walk.tried);
            }
            let mut finished = 0_u64;
            for (slot, walk) in walks[..going].iter_mut().enumerate() {
                self.move_if_nearer::<MTM>(entries, walk, &mut paths[usize::from(walk.lane) % N])?;
                finished |= u64::from(self.index.is_goal(walk.at)) << slot;
            }
            // The last walk that is still going takes the slot of each that has finished.
            while let Some(slot) = finished.checked_ilog2() {
                finished ^= 1 << slot;
                going -= 1;
                walks[slot as usize] = walks[going];
            }
        }

        for ((out, &path), &(_, is_solvable)) in out.iter_mut().zip(&paths).zip(starts) {
            *out = is_solvable.then_some(path);
        }
        Ok(())
    }

    /// Takes the move that was tried if it is nearer, and otherwise lines up the next.
    #[inline(always)]
    fn move_if_nearer<const MTM: bool>(
        &self,
        entries: Entries<'_>,
        walk: &mut Walk,
        path: &mut Path,
    ) -> Result<(), TableError> {
        let Walk { at, level, candidates, tried, .. } = *walk;
        let shorter_slides = if MTM { walk.shorter_slides } else { 0 };
        if candidates == 0 || path.step_count() + usize::from(shorter_slides) >= MAX_PACKED_STEPS {
            return Err(TableError::Entries);
        }
        let direction = walk.direction();
        let tiles = shorter_slides + 1;
        let legal = self.index.legal(tried);
        let neighbour = self.probe(entries, tried)?;
        let is_nearer = neighbour.level == level_below(level);
        let slides_on = MTM & (legal >> direction as u8 & 1 == 1) & !is_nearer;

        if MTM {
            path.push_run(direction, tiles * u8::from(is_nearer));
        } else {
            path.push_if(is_nearer, direction);
        }
        let from_there = neighbour.candidates & legal & !(1 << direction.opposite() as u8);
        // This clears the lowest bit, unless a longer slide that way is still to be tried.
        let from_here = candidates & (candidates - u8::from(!slides_on));
        walk.candidates = select(is_nearer, from_there, from_here);
        walk.level = select(is_nearer, neighbour.level, level);
        walk.at = Cursor::select(is_nearer, tried, at);
        if MTM {
            walk.tried = Cursor::select(is_nearer | slides_on, tried, at);
            walk.shorter_slides = tiles * u8::from(slides_on);
        }
        Ok(())
    }
}
