//! Every best move, and every shortest path. Each walk is bounded, whatever the entries say.

use super::{
    index::Cursor,
    lookup::{Lookup, level_below},
};
use crate::{
    Board, Direction, Hint, Metric, Move, Path, TableError, format::Entries,
    limits::MAX_PACKED_STEPS, puzzle::Visit,
};

impl Lookup {
    /// The best moves from a board of the right size.
    pub fn hint(&self, entries: Entries<'_>, board: Board) -> Result<Option<Hint>, TableError> {
        let Some(distance) = self.distance(entries, board)? else { return Ok(None) };
        let (at, _) = self.index.locate(board);
        let mut hint = Hint::new(distance);
        for direction in Direction::ALL {
            for (tiles, next) in self.slides(at, direction) {
                let is_nearer = self.probe(entries, next)?.level == level_below(distance as u8);
                hint.add_if(is_nearer, Move { direction, tiles });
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
    ) -> Result<(), TableError> {
        let Some(distance) = self.distance(entries, board)? else { return Ok(()) };
        let (at, _) = self.index.locate(board);
        let mut paths = AllPaths { lookup: self, entries, visit, is_stopped: false };
        paths.extend(at, Path::new(self.metric), None, distance)
    }
}

/// A depth-first walk of all shortest paths. It goes a cell at a time even in `mtm`, since the
/// alphabet puts `lld` between `ld` and `lu`.
struct AllPaths<'a, 'v> {
    lookup: &'a Lookup,
    entries: Entries<'a>,
    visit: Visit<'v>,
    is_stopped: bool,
}

impl AllPaths<'_, '_> {
    /// Visits the shortest paths that start with `path`, which has led to `at`. `moves_left` moves must
    /// follow the one that `last_step` is part of.
    fn extend(
        &mut self,
        at: Cursor,
        path: Path,
        last_step: Option<Direction>,
        moves_left: u32,
    ) -> Result<(), TableError> {
        let Lookup { index, metric, .. } = self.lookup;
        if index.is_goal(at) {
            self.is_stopped = (self.visit)(&path).is_break();
            return if moves_left == 0 { Ok(()) } else { Err(TableError::Entries) };
        }
        let move_may_end = u32::from(self.lookup.probe(self.entries, at)?.level) == moves_left % 4;
        let mut has_next_move = false;
        for direction in Direction::ALL {
            let continues_move = *metric == Metric::Mtm && last_step == Some(direction);
            let starts_move =
                move_may_end && !continues_move && self.leads_nearer(at, direction, moves_left)?;
            has_next_move |= starts_move;
            if self.is_stopped || !(starts_move || continues_move) {
                continue;
            }
            let Some(next) = index.step(at, direction) else { continue };
            if path.step_count() == MAX_PACKED_STEPS {
                return Err(TableError::Entries);
            }
            let mut longer = path;
            longer.push(direction);
            self.extend(next, longer, Some(direction), moves_left - u32::from(starts_move))?;
        }
        // Failing at the first dead end keeps a wrong table from leading through countless others.
        if move_may_end && !has_next_move {
            return Err(TableError::Entries);
        }
        Ok(())
    }

    /// Whether some move in this direction gets nearer than `distance`.
    fn leads_nearer(
        &self,
        at: Cursor,
        direction: Direction,
        distance: u32,
    ) -> Result<bool, TableError> {
        if distance == 0 {
            return Ok(false);
        }
        for (_, next) in self.lookup.slides(at, direction) {
            if self.lookup.probe(self.entries, next)?.level == level_below(distance as u8) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
