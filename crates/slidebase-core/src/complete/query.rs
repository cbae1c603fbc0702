//! Distances and first paths, for one board or many. Each call picks the fastest way that its table allows.

use super::{
    index::Cursor,
    lookup::{LANES, Lookup},
    three_by_three,
};
use crate::{Board, Layout, Path, TableError, format::Entries};

impl Lookup {
    /// The fewest moves from a board of the right size.
    #[inline]
    pub fn distance(&self, entries: Entries<'_>, board: Board) -> Result<Option<u32>, TableError> {
        if self.layout == Layout::Compact {
            return Ok(self.solve(entries, board)?.map(|path| path.len() as u32));
        }
        // An unsolvable board shares the entry of a solvable one, so reading first is harmless, and
        // saves a branch that shuffled boards would make unpredictable.
        let (at, is_solvable) = self.index.locate(board);
        let distance = self.distance_in(entries.byte(at.entry())?, at);
        Ok(is_solvable.then_some(distance))
    }

    /// The first shortest path from a board of the right size.
    #[inline]
    pub fn solve(&self, entries: Entries<'_>, board: Board) -> Result<Option<Path>, TableError> {
        let (at, is_solvable) = self.index.locate(board);
        if !is_solvable {
            return Ok(None);
        }
        let mut paths = [None];
        if !self.follows_parents {
            self.try_neighbours::<1>(entries, &[(at, true)], &mut paths)?;
        } else if let Some(payload) = three_by_three::payload(entries) {
            return Ok(Some(self.follow_3x3(payload, at)?));
        } else {
            self.follow_parents::<1>(entries, &[(at, true)], &mut paths)?;
        }
        Ok(paths[0])
    }

    /// Writes each board's distance to the same place in `out`. All have the right size.
    pub fn distances(
        &self,
        entries: Entries<'_>,
        boards: &[Board],
        out: &mut [Option<u32>],
    ) -> Result<(), TableError> {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if let Some(avx2) = self.avx2_distances(entries, boards.len()) {
            avx2.write(boards, out);
            return Ok(());
        }
        for (boards, out) in boards.chunks(LANES).zip(out.chunks_mut(LANES)) {
            if self.layout == Layout::Compact {
                let mut paths = [None; LANES];
                self.paths(entries, boards, &mut paths)?;
                for (out, path) in out.iter_mut().zip(paths) {
                    *out = path.map(|path| path.len() as u32);
                }
            } else if entries.checked().is_some() {
                // A table that was checked whole is small, so its reads gain nothing from a prefetch.
                for (out, &board) in out.iter_mut().zip(boards) {
                    *out = self.peek(|| entries, board).ok_or(TableError::Entries)?;
                }
            } else {
                let located = self.locate_and_prefetch(entries, boards);
                for (out, &(at, is_solvable)) in out.iter_mut().zip(&located) {
                    let distance = self.distance_in(entries.byte(at.entry())?, at);
                    *out = is_solvable.then_some(distance);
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
            let starts = &self.locate_and_prefetch(entries, boards)[..boards.len()];
            if !self.follows_parents {
                self.try_neighbours::<LANES>(entries, starts, out)?;
                continue;
            }
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            if let Some(avx2) = self.avx2_paths(entries) {
                avx2.write(starts, out)?;
                continue;
            }
            self.follow_parents::<LANES>(entries, starts, out)?;
        }
        Ok(())
    }

    /// `Index::locate` for up to `LANES` boards, whose entries start on their way into the cache.
    #[inline(always)]
    fn locate_and_prefetch(
        &self,
        entries: Entries<'_>,
        boards: &[Board],
    ) -> [(Cursor, bool); LANES] {
        let mut located = [(Cursor::default(), false); LANES];
        for (slot, &board) in located.iter_mut().zip(boards) {
            let (at, is_solvable) = self.index.locate(board);
            self.prefetch(entries, at);
            *slot = (at, is_solvable);
        }
        located
    }
}
