//! Reading a table of classes for one puzzle.

use alloc::{vec, vec::Vec};

use super::{index::ClassIndex, projection::Projection, sequence::Sequence};
use crate::{
    Grid, TableError,
    format::{Entries, UNREACHED},
    index::Symmetry,
    puzzle::{Classes, Puzzle},
};

/// A search carries a sequence for each projection, and has room for two.
const MAX_PROJECTIONS: usize = 2;

/// What is worked out once for a puzzle and a table of classes.
#[derive(Clone, Debug)]
pub struct ClassLookup {
    /// What is aimed at.
    pub puzzle: Puzzle,
    /// The puzzle's own classes.
    pub(crate) classes: Classes,
    pub(crate) index: ClassIndex,
    /// One or two ways to find a board in the table. Each gives a lower bound.
    pub(crate) projections: Vec<Projection>,
    /// The projection onto the puzzle's own classes, by which a search knows that it has arrived.
    pub(crate) own_projection: Projection,
}

impl ClassLookup {
    /// The look-up for a puzzle, if a table of these classes can serve it.
    pub fn new(puzzle: &Puzzle, stored: Classes) -> Option<Self> {
        let own = &puzzle.classes();
        let is_complete = Self::is_complete_for(own, &stored);
        let projections: Vec<_> = Symmetry::ALL
            .into_iter()
            .filter_map(|symmetry| Projection::new(own, &stored, symmetry))
            .take(if is_complete { 1 } else { MAX_PROJECTIONS })
            .collect();
        if projections.is_empty() {
            return None;
        }
        let own_projection = Projection::new(own, own, Symmetry::IDENTITY)?;
        let mut index = ClassIndex::new(stored);
        if !is_complete {
            // A search ranks every board that it meets.
            index = index.for_many_ranks();
        }
        Some(Self { puzzle: *puzzle, classes: *own, index, projections, own_projection })
    }

    /// Whether a table that serves some classes has their own distances, and not lower bounds.
    pub fn is_complete_for(own: &Classes, stored: &Classes) -> bool {
        own.boards() == stored.boards() && own.blanks().count() == stored.blanks().count()
    }

    /// Whether the table has the puzzle's own distances.
    pub fn is_complete(&self) -> bool {
        Self::is_complete_for(&self.classes, &self.index.classes)
    }

    /// A lower bound for a solvable board, which is its distance if the table is complete.
    pub fn at_least(&self, entries: Entries<'_>, board: &Grid) -> Result<usize, TableError> {
        let mut bound = 0;
        for projection in &self.projections {
            let sequence = self.sequence(projection, board);
            let entry = self.index.entry(sequence, projection.cell(board.blank()));
            bound = bound.max(entries.byte(entry)?);
        }
        if bound == UNREACHED {
            return Err(TableError::Entries);
        }
        Ok(bound.into())
    }

    /// A board's sequence in one of its projections.
    pub(crate) fn sequence(&self, projection: &Projection, board: &Grid) -> Sequence {
        let class_of = |tile| self.classes.cells()[usize::from(self.puzzle.class_of(tile))];
        projection.sequence(board, class_of)
    }

    /// A board of a complete table's entry. `choose(n)` picks among `n` tiles that are alike.
    pub fn board(&self, entry: usize, mut choose: impl FnMut(usize) -> usize) -> Grid {
        let example = self.puzzle.example();
        let projection = &self.projections[0];
        let cells = self.index.size().cells();
        let sequence = self.index.unrank((entry / cells) as u64);
        let stored_blank = entry % cells;

        // A tile is known here by its home, the cell that it has in the example.
        let mut unused: Vec<_> = (0..cells).filter(|&home| home != example.blank()).collect();
        let mut homes = vec![example.blank(); cells];
        for cell in (0..cells).filter(|&cell| projection.cell(cell) != stored_blank) {
            let class = sequence.class_in(projection.cell(cell), stored_blank);
            let has_class = |&home: &usize| projection.class(self.classes.cells()[home]) == class;
            let alike: Vec<_> = unused.iter().copied().filter(has_class).collect();
            let chosen = alike[choose(alike.len())];
            unused.retain(|&home| home != chosen);
            homes[cell] = chosen;
        }
        example.rearranged(|cell| homes[cell])
    }
}
