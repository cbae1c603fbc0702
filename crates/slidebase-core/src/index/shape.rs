//! What all the goals that share a table have in common.

use core::cmp::Ordering;

use super::symmetry::Symmetry;
use crate::{Direction, Grid, Size};

/// A stored board, and the cell of its goal's blank. Goals with the same shape share a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Never wider than it is tall.
    pub size: Size,
    /// The last cell that a symmetry can bring the goal's blank to.
    pub blank: usize,
}

impl Shape {
    /// The shape of a goal.
    pub fn of(goal: &Grid) -> Self {
        let size = goal.size();
        let images = Symmetry::upright(size).map(|symmetry| symmetry.cell(size, goal.blank()));
        Self { size: size.upright(), blank: images.max().unwrap_or(0) }
    }

    /// The symmetries that turn a goal into its shape. There are several if the shape is symmetric.
    pub fn symmetries(goal: &Grid) -> impl Iterator<Item = Symmetry> + use<> {
        let size = goal.size();
        let blank = goal.blank();
        let stored_blank = Self::of(goal).blank;
        Symmetry::upright(size).filter(move |symmetry| symmetry.cell(size, blank) == stored_blank)
    }

    /// The one of those that the file format uses.
    pub(crate) fn first_symmetry(goal: &Grid) -> Symmetry {
        Self::symmetries(goal).next().unwrap_or(Symmetry::IDENTITY)
    }

    /// The stored directions, in the order that is alphabetical for a goal's user.
    pub fn ties(goal: &Grid) -> [Direction; 4] {
        let symmetry = Self::first_symmetry(goal);
        Direction::ALL.map(|direction| symmetry.direction(direction))
    }

    /// The number of tiles.
    pub fn tiles(self) -> usize {
        self.size.cells() - 1
    }

    /// The cell next to `cell`, unless that is off the board.
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        self.size.neighbour(cell, direction)
    }

    /// The parity of the number of steps from `cell` to the goal's blank.
    pub fn colour(self, cell: usize) -> u8 {
        self.size.colour(cell) ^ self.size.colour(self.blank)
    }

    /// Whether the solvable boards with the blank in `cell` have an odd number of inversions.
    pub fn has_odd_orders(self, cell: usize) -> bool {
        let width = self.size.columns();
        // Each row between the blank and its home takes a tile past `width - 1` others.
        let rows_apart = (cell / width).abs_diff(self.blank / width);
        (width - 1) * rows_apart % 2 == 1
    }

    /// The cell where a tile, numbered from 1, belongs.
    pub fn home(self, tile: usize) -> usize {
        if tile <= self.blank { tile - 1 } else { tile }
    }

    /// The stored goal.
    pub fn goal(self) -> Grid {
        Grid::from_fn(self.size, |cell| self.tile_of(cell))
    }

    /// The goal that stands for this shape: tiles in order, on a board held as most people hold it,
    /// no taller than wide. A shared table breaks ties to suit it.
    pub fn usual_goal(self) -> Grid {
        let rows = self.size.rows();
        let columns = self.size.columns();
        if rows == columns {
            return self.goal();
        }
        let blank = self.blank % columns * rows + self.blank / columns;
        Self { size: self.size.transposed(), blank }.goal()
    }

    /// The tile that belongs in a cell.
    pub(crate) fn tile_of(self, cell: usize) -> u8 {
        match cell.cmp(&self.blank) {
            Ordering::Less => cell as u8 + 1,
            Ordering::Equal => 0,
            Ordering::Greater => cell as u8,
        }
    }
}
