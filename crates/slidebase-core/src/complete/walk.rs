//! The two ways down to the goal: following a full table's parents, and trying neighbours.
//!
//! A walk is a chain of reads that each wait for the last, so both take up to `N` boards side by side,
//! and the waits overlap. Each is bounded, whatever the entries say.

use core::{cmp::Reverse, hint::select_unpredictable};

use super::{
    index::Cursor,
    lookup::{Lookup, below},
};
use crate::{Direction, Layout, Metric, Path, TableError, format::Entries, limits::MAX_STEPS};

/// Boards in flight in a batch.
pub(super) const LANES: usize = 64;

/// A walk that tries one neighbour at a time.
#[derive(Clone, Copy, Default)]
struct Trial {
    /// The board that has been reached, and its distance modulo 4.
    at: Cursor,
    level: u8,
    /// A bit for each direction left to try; the lowest is being tried.
    candidates: u8,
    /// How far it has been tried.
    tried: Cursor,
    tiles: u8,
    lane: u8,
}

impl Lookup {
    #[inline(always)]
    pub(super) fn prefetch(&self, entries: Entries<'_>, at: Cursor) {
        entries.prefetch(at.entry() >> if self.layout == Layout::Compact { 3 } else { 0 });
    }

    /// Follows parents, a step of each walk in turn.
    pub(super) fn follow_parents<const N: usize>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        // With the longest walks first, those still going are always a prefix.
        let mut order = [[0_u8; 2]; N];
        for ((slot, &(at, solvable)), lane) in order.iter_mut().zip(starts).zip(0..) {
            *slot =
                [lane, self.distance_in(entries.byte(at.entry())?, at) as u8 * u8::from(solvable)];
        }
        let order = &mut order[..starts.len()];
        order.sort_unstable_by_key(|&slot| Reverse(u16::from_le_bytes(slot)));
        let mut walks = [Cursor::default(); N];
        walks
            .iter_mut()
            .zip(&*order)
            .for_each(|(at, &[lane, _])| *at = starts[usize::from(lane)].0);

        let (mut trails, mut going) = ([[0_u64; N]; MAX_STEPS / 32], order.len());
        for step in 0..order.first().map_or(0, |&[_, longest]| longest) {
            going -=
                order[..going].iter().rev().take_while(|&&[_, distance]| distance <= step).count();
            self.step_all(entries, &mut walks[..going], &mut trails[usize::from(step / 32)])?;
        }
        for (slot, &[lane, distance]) in order.iter().enumerate() {
            let solvable = starts[usize::from(lane)].1;
            if solvable & !self.index.is_goal(walks[slot]) {
                return Err(TableError::Entries);
            }
            let mut packed = [0; MAX_STEPS / 32];
            for ((word, trail), done) in
                packed.iter_mut().zip(&trails).zip((0..distance).step_by(32))
            {
                *word = self.index.directions(trail[slot]) >> (64 - 2 * (distance - done).min(32));
            }
            out[usize::from(lane)] = solvable.then_some(Path::from_packed(packed, distance));
        }
        Ok(())
    }

    /// Takes each walk to its parent, and shifts the stored direction into the top of its trail.
    /// On its own, the loop fits the registers.
    #[inline(never)]
    fn step_all(
        &self,
        entries: Entries<'_>,
        walks: &mut [Cursor],
        trails: &mut [u64],
    ) -> Result<(), TableError> {
        for (at, trail) in walks.iter_mut().zip(trails) {
            let entry = entries.byte(at.entry())?;
            (*at, *trail) = (self.index.parent(*at, entry), *trail >> 2 | u64::from(entry) << 62);
            entries.prefetch(at.entry());
        }
        Ok(())
    }

    /// Tries one neighbour of each walk in turn. It selects and does not branch, since whether a
    /// neighbour is nearer is a coin toss.
    pub(super) fn try_neighbours<const N: usize>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        match self.metric {
            Metric::Stm => self.try_moves::<N, false>(entries, starts, out),
            Metric::Mtm => self.try_moves::<N, true>(entries, starts, out),
        }
    }

    fn try_moves<const N: usize, const SLIDES: bool>(
        &self,
        entries: Entries<'_>,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        let (mut trials, mut going) = ([Trial::default(); N], 0);
        for (&(at, solvable), lane) in starts.iter().zip(0..) {
            let (level, candidates) = self.probe(entries, at)?;
            trials[going] = Trial {
                at,
                level,
                candidates: candidates & self.index.legal(at),
                tried: at,
                tiles: 0,
                lane,
            };
            going += usize::from(solvable & !self.index.is_goal(at));
        }
        let mut paths = [Path::new(self.metric); N];
        while going > 0 {
            for trial in &mut trials[..going] {
                trial.tried = self.index.legal_step(
                    if SLIDES { trial.tried } else { trial.at },
                    Direction::from_bits(trial.candidates.trailing_zeros() as u8),
                );
                self.prefetch(entries, trial.tried);
            }
            let mut finished = 0_u64;
            for (slot, trial) in trials[..going].iter_mut().enumerate() {
                self.judge::<SLIDES>(entries, trial, &mut paths[usize::from(trial.lane) % N])?;
                finished |= u64::from(self.index.is_goal(trial.at)) << slot;
            }
            while let Some(slot) = finished.checked_ilog2() {
                (finished, going) = (finished ^ 1 << slot, going - 1);
                trials[slot as usize] = trials[going];
            }
        }
        for ((out, &path), &(_, solvable)) in out.iter_mut().zip(&paths).zip(starts) {
            *out = solvable.then_some(path);
        }
        Ok(())
    }

    /// Takes the move that was tried if it is nearer, and otherwise lines up the next.
    #[inline(always)]
    fn judge<const SLIDES: bool>(
        &self,
        entries: Entries<'_>,
        trial: &mut Trial,
        path: &mut Path,
    ) -> Result<(), TableError> {
        let Trial { at, level, candidates, tried, tiles, .. } = *trial;
        let tiles = if SLIDES { tiles } else { 0 };
        if candidates == 0 || path.step_count() + usize::from(tiles) >= MAX_STEPS {
            return Err(TableError::Entries);
        }
        let (direction, legal) =
            (Direction::from_bits(candidates.trailing_zeros() as u8), self.index.legal(tried));
        let (their_level, theirs) = self.probe(entries, tried)?;
        let is_nearer = their_level == below(level);
        let slides_on = SLIDES & (legal >> direction as u8 & 1 == 1) & !is_nearer;

        if SLIDES {
            path.push_run(direction, (tiles + 1) * u8::from(is_nearer));
        } else {
            path.push_if(is_nearer, direction);
        }
        let onward = theirs & legal & !(1 << direction.opposite() as u8);
        trial.candidates = select_unpredictable(
            is_nearer,
            onward,
            candidates & (candidates - u8::from(!slides_on)),
        );
        trial.level = select_unpredictable(is_nearer, their_level, level);
        trial.at = Cursor::select(is_nearer, tried, at);
        if SLIDES {
            trial.tried = Cursor::select(is_nearer | slides_on, tried, at);
            trial.tiles = (tiles + 1) * u8::from(slides_on);
        }
        Ok(())
    }
}
