//! Turning a user's board into a board of a table's classes.

use super::sequence::{Rotation, Sequence};
use crate::{Direction, Grid, index::Symmetry, puzzle::Classes};

/// Marks a class of the puzzle that has not been given a stored one yet.
const UNASSIGNED: u8 = u8::MAX;

/// A symmetry of the board, together with the stored class for each of the puzzle's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Projection {
    /// The stored cell for each of the user's.
    pub cells: [u8; 16],
    /// The stored direction for each of the user's.
    pub directions: [Direction; 4],
    /// By the user's cell of the blank, and the user's direction.
    rotations: [[Rotation; 4]; 16],
    /// The stored class for each of the puzzle's.
    classes: [u8; 17],
    /// The columns of the stored board.
    pub width: usize,
}

impl Projection {
    /// The projection through this symmetry, if it turns every board that meets `own` into one that
    /// meets `stored`.
    pub fn new(own: &Classes, stored: &Classes, symmetry: Symmetry) -> Option<Self> {
        if symmetry.size(own.size()) != stored.size() {
            return None;
        }
        let mut cells = [0; 16];
        let mut classes = [UNASSIGNED; 17];
        classes[usize::from(own.roaming())] = stored.roaming();
        for (cell, &class) in own.cells().iter().enumerate() {
            let stored_cell = symmetry.cell(own.size(), cell);
            cells[cell] = stored_cell as u8;

            // Classes may be merged, but none may be split.
            let stored_class = stored.cells()[stored_cell];
            let assigned = &mut classes[usize::from(class)];
            if *assigned != UNASSIGNED && *assigned != stored_class {
                return None;
            }
            *assigned = stored_class;
        }
        let directions = Direction::ALL.map(|direction| symmetry.direction(direction));
        let rotations = cells.map(|cell| {
            directions.map(|direction| Rotation::new(stored.size(), cell.into(), direction))
        });
        Some(Self { cells, directions, rotations, classes, width: stored.size().columns() })
    }

    /// The stored sequence of a user's board, whose tiles have the puzzle's classes that `class_of` gives.
    pub fn sequence(&self, board: &Grid, class_of: impl Fn(u8) -> u8) -> Sequence {
        let mut stored = [0; 16];
        for (&tile, cell) in board.tiles().iter().zip(self.cells) {
            stored[usize::from(cell)] = self.class(class_of(tile));
        }
        Sequence::of(stored.into_iter(), self.cell(board.blank()))
    }

    /// The stored class for one of the puzzle's.
    #[inline]
    pub fn class(&self, class: u8) -> u8 {
        self.classes[usize::from(class)]
    }

    /// The stored cell for a user's cell.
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
