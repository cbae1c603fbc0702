//! Distances and first paths, for one board or many.

use super::{index::Cursor, lookup::Lookup, walk::LANES};
use crate::{Board, Layout, Path, QueryError, TableError, format::Entries};

impl Lookup {
    /// The fewest moves from a board of the right size.
    #[inline]
    pub fn distance(&self, entries: Entries<'_>, board: Board) -> Result<Option<u32>, QueryError> {
        if self.layout == Layout::Compact {
            return Ok(self.solve(entries, board)?.map(|path| path.len() as u32));
        }
        // An unsolvable board shares the entry of its twin, so reading first is harmless, and saves
        // a branch that shuffled boards would make unpredictable.
        let (at, solvable) = self.index.locate(board);
        let distance = self.distance_in(entries.byte(at.entry())?, at);
        Ok(solvable.then_some(distance))
    }

    /// The first shortest path from a board of the right size.
    #[inline]
    pub fn solve(&self, entries: Entries<'_>, board: Board) -> Result<Option<Path>, QueryError> {
        let (start @ (at, true), mut path) = (self.index.locate(board), [None]) else {
            return Ok(None);
        };
        match entries.checked().and_then(|payload| payload.try_into().ok()) {
            _ if !self.follows_parents => self.try_neighbours::<1>(entries, &[start], &mut path)?,
            Some(payload) => return Ok(Some(self.follow_3x3(payload, at)?)),
            None => self.follow_parents::<1>(entries, &[start], &mut path)?,
        }
        Ok(path[0])
    }

    /// Writes each board's distance to the same place in `out`. All have the right size.
    pub fn distances(
        &self,
        entries: Entries<'_>,
        boards: &[Board],
        out: &mut [Option<u32>],
    ) -> Result<(), TableError> {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if entries
            .checked()
            .and_then(|payload| self.distances_3x3_with_avx2(payload, boards, out))
            .is_some()
        {
            return Ok(());
        }
        for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
            if self.layout == Layout::Compact {
                let mut paths = [None; LANES];
                self.paths(entries, boards, &mut paths)?;
                out.iter_mut()
                    .zip(paths)
                    .for_each(|(out, path)| *out = path.map(|path| path.len() as u32));
            } else if entries.checked().is_some() {
                // A table that is checked whole is small, and its reads need no head start.
                for (out, &board) in out.iter_mut().zip(boards) {
                    *out = self.peek(|| entries, board).ok_or(TableError::Entries)?;
                }
            } else {
                for (out, &(at, solvable)) in out.iter_mut().zip(&self.locate_all(entries, boards))
                {
                    *out = solvable.then_some(self.distance_in(entries.byte(at.entry())?, at));
                }
            }
        }
        Ok(())
    }

    /// Writes each board's first shortest path to the same place in `out`. All have the right size.
    pub fn paths(
        &self,
        entries: Entries<'_>,
        boards: &[Board],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
            let starts = &self.locate_all(entries, boards)[..boards.len()];
            if self.follows_parents {
                #[cfg(all(feature = "std", target_arch = "x86_64"))]
                if let Some(done) = entries
                    .checked()
                    .and_then(|payload| self.follow_3x3_with_avx2(payload, starts, out))
                {
                    done?;
                    continue;
                }
                self.follow_parents::<LANES>(entries, starts, out)?
            } else {
                self.try_neighbours::<LANES>(entries, starts, out)?
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn locate_all(&self, entries: Entries<'_>, boards: &[Board]) -> [(Cursor, bool); LANES] {
        let mut located = [(Cursor::default(), false); LANES];
        for (slot, &board) in located.iter_mut().zip(boards) {
            *slot = self.index.locate(board);
            self.prefetch(entries, slot.0);
        }
        located
    }
}
