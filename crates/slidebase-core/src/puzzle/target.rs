//! A goal with alike tiles, in the small form that tables know.

use core::cmp::Ordering;

use super::{classes::Classes, grid::Grid};

/// A goal of up to 16 cells that many boards may meet: its classes, and which tiles are in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// One board that meets it.
    pub example: Grid,
    /// What each cell must hold.
    pub classes: Classes,
}

impl Target {
    /// The target that only this board meets, or any that reads the same.
    pub fn reading(example: Grid) -> Self {
        Self { example, classes: Classes::new(example.size(), |cell| example.cells[cell], 0) }
    }

    /// The target whose example has its tiles in order.
    pub fn in_order(classes: Classes) -> Self {
        let blank = classes.blanks().next_back().unwrap_or(0);
        let tile_at = |cell: usize| match cell.cmp(&blank) {
            Ordering::Less => cell as u8 + 1,
            Ordering::Equal => 0,
            Ordering::Greater => cell as u8,
        };
        Self { example: Grid::from_fn(classes.size(), tile_at), classes }
    }

    /// Whether its example is the only board that meets it, and has no identical tiles.
    pub fn is_one_board(&self) -> bool {
        !self.classes.has_identical_tiles() && self.classes.roaming() == 0
    }

    /// The class of one of its tiles.
    pub fn class_of(&self, tile: u8) -> u8 {
        let home = self.example.tiles().iter().position(|&other| other == tile);
        home.map_or(0, |cell| self.classes.cells()[cell])
    }

    /// Whether a board with its tiles meets it.
    pub fn is_met_by(&self, board: &Grid) -> bool {
        let found = board.tiles().iter().map(|&tile| self.class_of(tile));
        found.eq(self.classes.cells().iter().copied())
    }
}
