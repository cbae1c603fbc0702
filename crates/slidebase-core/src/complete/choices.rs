//! Every best move, and every shortest path. Each walk is bounded, whatever the entries say.

use core::ops::ControlFlow;

use super::{
    index::Cursor,
    lookup::{Lookup, below},
};
use crate::{
    Board, Direction, Hint, Metric, Move, Path, QueryError, TableError, format::Entries,
    limits::MAX_STEPS, puzzle::Visit,
};

impl Lookup {
    /// The best moves from a board of the right size.
    pub fn hint(&self, entries: Entries<'_>, board: Board) -> Result<Option<Hint>, QueryError> {
        let Some(distance) = self.distance(entries, board)? else { return Ok(None) };
        let (at, mut hint) = (self.index.locate(board).0, Hint::new(distance));
        for direction in Direction::ALL {
            for (tiles, next) in self.ray(at, direction) {
                if self.probe(entries, next)?.0 == below(distance as u8) {
                    hint.add(Move { direction, tiles });
                }
            }
        }
        Ok(Some(hint))
    }

    /// Visits every shortest path from a board of the right size, in alphabetical order.
    pub fn each_path(
        &self,
        entries: Entries<'_>,
        board: Board,
        visit: Visit<'_>,
    ) -> Result<(), QueryError> {
        if let Some(distance) = self.distance(entries, board)? {
            let at = self.index.locate(board).0;
            let mut paths = AllPaths { lookup: self, entries, visit, stopped: false };
            paths.extend(at, Path::new(self.metric), None, distance)?;
        }
        Ok(())
    }
}

/// Goes a cell at a time even in `mtm`, since `ld < lld < lu`.
struct AllPaths<'a, 'v> {
    lookup: &'a Lookup,
    entries: Entries<'a>,
    visit: Visit<'v>,
    stopped: bool,
}

impl AllPaths<'_, '_> {
    /// `left` moves must follow the one that is under way.
    fn extend(
        &mut self,
        at: Cursor,
        path: Path,
        going: Option<Direction>,
        left: u32,
    ) -> Result<(), TableError> {
        let Lookup { index, metric, .. } = self.lookup;
        if index.is_goal(at) {
            self.stopped = (self.visit)(&path) == ControlFlow::Break(());
            return if left == 0 { Ok(()) } else { Err(TableError::Entries) };
        }
        let may_end_move = u32::from(self.lookup.probe(self.entries, at)?.0) == left % 4;
        // Failing at the first dead end keeps a lying table from leading through countless others.
        let mut leads_on = !may_end_move;
        for direction in Direction::ALL {
            let continues = *metric == Metric::Mtm && going == Some(direction);
            let starts =
                may_end_move && !continues && left > 0 && self.drops(at, direction, left)?;
            leads_on |= starts;
            let next = index.step(at, direction).filter(|_| (starts || continues) && !self.stopped);
            if let Some(next) = next {
                if path.step_count() == MAX_STEPS {
                    return Err(TableError::Entries);
                }
                let mut longer = path;
                longer.push(direction);
                self.extend(next, longer, Some(direction), left - u32::from(starts))?;
            }
        }
        if leads_on { Ok(()) } else { Err(TableError::Entries) }
    }

    /// Whether some move in this direction gets nearer.
    fn drops(&self, at: Cursor, direction: Direction, distance: u32) -> Result<bool, TableError> {
        for (_, next) in self.lookup.ray(at, direction) {
            if self.lookup.probe(self.entries, next)?.0 == below(distance as u8) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
