//! A table of classes, as one target sees it.

use alloc::vec::Vec;

use super::index::{ClassIndex, Rotation, Sequence};
use crate::{
    Direction, Grid, Metric, TableError,
    format::{Entries, UNREACHED},
    index::Symmetry,
    puzzle::{Classes, Target},
};

/// A symmetry, and the table's class for each of the target's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Projection {
    /// By the user's cell, and by the user's direction.
    pub cells: [u8; 16],
    pub directions: [Direction; 4],
    rotations: [[Rotation; 4]; 16],
    classes: [u8; 17],
    pub width: usize,
}

impl Projection {
    /// The projection that shows every board that meets `own` as one that meets `stored`, if this symmetry does.
    pub fn new(own: &Classes, stored: &Classes, symmetry: Symmetry) -> Option<Self> {
        let (size, mut cells, mut classes) = (own.size(), [0; 16], [u8::MAX; 17]);
        (symmetry.size(size) == stored.size()).then_some(())?;
        classes[usize::from(own.roaming())] = stored.roaming();
        for (cell, &class) in own.cells().iter().enumerate() {
            cells[cell] = symmetry.cell(size, cell) as u8;
            let wanted = stored.cells()[usize::from(cells[cell])];
            let known = core::mem::replace(&mut classes[usize::from(class)], wanted);
            (known == wanted || known == u8::MAX).then_some(())?;
        }
        let directions = Direction::ALL.map(|it| symmetry.direction(it));
        Some(Self {
            cells,
            directions,
            rotations: cells
                .map(|cell| directions.map(|it| Rotation::new(stored.size(), cell.into(), it))),
            classes,
            width: stored.size().columns(),
        })
    }

    pub fn sequence(&self, target: &Target, board: &Grid) -> Sequence {
        let mut stored = [0; 16];
        for (&tile, cell) in board.tiles().iter().zip(self.cells) {
            stored[usize::from(cell)] = self.classes[usize::from(target.class_of(tile))];
        }
        Sequence::of(stored.into_iter(), self.cell(board.blank()))
    }

    #[inline(always)]
    pub fn cell(&self, cell: usize) -> usize {
        self.cells[cell % 16].into()
    }

    /// A sequence after the blank has left the user's cell in the user's direction.
    #[inline(always)]
    pub fn after(&self, sequence: Sequence, blank: usize, direction: Direction) -> Sequence {
        sequence.after(self.rotations[blank % 16][direction as usize])
    }
}

/// What is worked out once for a target and a table of classes.
#[derive(Clone, Debug)]
pub struct ClassLookup {
    /// What is aimed at.
    pub target: Target,
    /// What counts as a move.
    pub metric: Metric,
    pub(crate) index: ClassIndex,
    /// One or two. Each gives a lower bound.
    pub(crate) projections: Vec<Projection>,
    /// The one that shows the target's own classes.
    pub(crate) plain: Projection,
}

impl ClassLookup {
    /// The lookup of a target, if a table of these classes can serve it.
    pub fn new(target: Target, stored: Classes, metric: Metric) -> Option<Self> {
        let projections = Symmetry::ALL
            .into_iter()
            .filter_map(|it| Projection::new(&target.classes, &stored, it));
        let is_whole = Self::is_whole(&target.classes, &stored);
        let projections: Vec<_> = projections.take(if is_whole { 1 } else { 2 }).collect();
        let plain = Projection::new(&target.classes, &target.classes, Symmetry::ALL[0])?;
        (!projections.is_empty()).then(|| Self {
            target,
            metric,
            index: match ClassIndex::new(stored) {
                index if is_whole => index,
                searched => searched.for_many_ranks(),
            },
            projections,
            plain,
        })
    }

    /// Whether a table that serves some classes has their own distances, and not lower bounds.
    pub fn is_whole(own: &Classes, stored: &Classes) -> bool {
        (own.boards(), own.blanks().count()) == (stored.boards(), stored.blanks().count())
    }

    /// Whether the table has the target's own distances.
    pub fn is_complete(&self) -> bool {
        Self::is_whole(&self.target.classes, &self.index.classes)
    }

    /// A lower bound for a solvable board, which is its distance if the table is complete.
    pub fn at_least(&self, entries: Entries<'_>, board: &Grid) -> Result<usize, TableError> {
        let read =
            |projection: &Projection| {
                entries.byte(self.index.entry(
                    projection.sequence(&self.target, board),
                    projection.cell(board.blank()),
                ))
            };
        match self
            .projections
            .iter()
            .map(read)
            .try_fold(0, |most, bound| bound.map(|it| it.max(most)))?
        {
            UNREACHED => Err(TableError::Entries),
            bound => Ok(bound.into()),
        }
    }

    /// A board of a complete table's entry. `choose(n)` picks among `n` tiles that are alike.
    pub fn board(&self, entry: usize, mut choose: impl FnMut(usize) -> usize) -> Grid {
        let (cells, projection) = (self.index.size().cells(), &self.projections[0]);
        let (sequence, blank) = (self.index.unrank((entry / cells) as u64), entry % cells);
        let home = self.target.example.blank();
        let mut left: Vec<_> = (0..cells).filter(|&cell| cell != home).collect();
        let mut source = |cell: usize| {
            let class = Some(projection.cell(cell))
                .filter(|&cell| cell != blank)
                .map(|cell| sequence.class_in(cell, blank))?;
            let suits = |&at: &usize| {
                projection.classes[usize::from(self.target.classes.cells()[left[at]])] == class
            };
            let suited: Vec<_> = (0..left.len()).filter(suits).collect();
            Some(left.remove(suited[choose(suited.len())]))
        };
        let sources: Vec<_> = (0..cells).map(|cell| source(cell).unwrap_or(home)).collect();
        self.target.example.rearranged(|cell| sources[cell])
    }
}
