//! One pass at a board: outer lines first, and then the *core* that is left, on its table.

use alloc::vec::Vec;

use super::{
    beam::{Beam, Halt},
    by_drift, by_groups,
    effort::Effort,
    walk::{Line, Walk},
};
use crate::{
    Direction, Grid, Size,
    limits::{MAX_PATTERN_CELLS, MAX_PROVED_CELLS},
    patterns::Bounds,
    search::LinearConflict,
};

/// Whether a size has a pattern table. On a long, thin board a beam would stall on one.
pub fn has_patterns(size: Size) -> bool {
    size.cells()
        <= if size.rows().min(size.columns()) <= 3 { MAX_PROVED_CELLS } else { MAX_PATTERN_CELLS }
}

/// The goal whose table a pass needs. It is the goal itself, unless that is too large.
pub fn core_of(goal: &Grid, effort: Effort) -> Grid {
    // Above 36 cells the groups are so small that only a very wide beam does better than peeling.
    let is_core = |size: Size| has_patterns(size) && (size.cells() <= 36 || effort.get() >= 7);
    let mut walk = Walk::new(goal, goal);
    while let Some(line) = Line::next(&walk.goal).filter(|_| !is_core(walk.goal.size())) {
        walk.crop(&line);
    }
    walk.goal
}

/// A try for a short path.
pub struct Pass<'a> {
    /// How wide its beams are.
    pub effort: Effort,
    /// A table, as [`core_of`] the goal sees it.
    pub bounds: Option<Bounds<'a>>,
    /// Asked often; `true` ends the pass.
    pub stop: &'a dyn Fn() -> bool,
}

impl Pass<'_> {
    /// A path from a solvable board with fewer steps than `known`. With no such limit there is always one.
    pub fn run(
        &self,
        board: &Grid,
        goal: &Grid,
        known: usize,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        let (mut walk, cells) = (Walk::new(board, goal), board.size().cells());
        let first = self.finish(walk.clone(), known)?;
        // Peeling would shuffle a board that is nearly solved.
        let is_near = || LinearConflict::new(goal).at_least(board) <= 3 * cells;
        if board == goal || self.table_for(board.size()).is_some() || !is_near() {
            return Ok(first);
        }
        let known = first.as_ref().map_or(known, Vec::len);
        walk.play(by_drift::search(&self.beam(&walk, 60, known), &walk, None)?);
        Ok(self.finish(walk, known)?.or(first))
    }

    fn table_for(&self, size: Size) -> Option<Bounds<'_>> {
        self.bounds.filter(|bounds| bounds.views.goal().size() == size)
    }

    fn beam(&self, walk: &Walk, patience: usize, known: usize) -> Beam<'_> {
        let shorter_than = known.saturating_sub(walk.steps.len());
        Beam {
            width: self.effort.width(walk.board.size()),
            patience,
            shorter_than,
            stop: self.stop,
        }
    }

    fn finish(&self, mut walk: Walk, known: usize) -> Result<Option<Vec<Direction>>, Halt> {
        while walk.board != walk.goal && walk.steps.len() < known {
            if let Some(bounds) = self.table_for(walk.board.size()) {
                walk.play(by_groups::search(&self.beam(&walk, 100, known), bounds, &walk.board)?);
            }
            let Some(line) = Line::next(&walk.goal) else {
                let homes: Vec<_> = (0..4).filter(|&cell| cell != walk.goal.blank()).collect();
                walk.arrange(&homes, &[0, 1, 2, 3]);
                break;
            };
            self.bring_home(&mut walk, &line)?;
            walk.crop(&line);
        }
        Ok((walk.steps.len() < known).then_some(walk.steps))
    }

    fn bring_home(&self, walk: &mut Walk, line: &Line) -> Result<(), Halt> {
        let is_done = |walk: &Walk| line.cells.iter().all(|&cell| walk.is_done(cell));
        // A beam that has stalled is given one tile, and two more tries.
        for turn in 0..line.cells.len() + 3 {
            if turn < 3 && !is_done(walk) {
                let mut beam = self.beam(walk, 40, usize::MAX);
                // What a table's beam has left is not worth its width, and lines gain little from the widest.
                let has_stalled = self
                    .bounds
                    .is_some_and(|it| walk.goal.size().cells() <= it.goal().size().cells());
                beam.width = beam.width.min(if has_stalled { 256 } else { 32_768 });
                walk.play(by_drift::search(&beam, walk, Some(&line.cells))?);
            }
            if !is_done(walk) {
                walk.place_next(line);
            }
        }
        Ok(())
    }
}
