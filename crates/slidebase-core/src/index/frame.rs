//! The change of frame that lets one table serve many goals.
//!
//! A table is stored for one *shape*: a board held with its shorter side as the width, whose goal
//! has the tiles in order around a blank. Mirroring, transposing and renaming tiles turn any goal
//! into such a one.
//!
//! Take the goal `0 1 2/3 4 5`. Turned and flipped it is `5 2/4 1/3 0`, so its tiles 5, 2, 4, 1 and 3
//! are stored as 1 to 5, and it shares the table of `1 2/3 4/5 0`.

use super::{shape::Shape, symmetry::Symmetry};
use crate::{Board, Direction, Grid, limits::MAX_PACKED_CELLS};

/// Translates from a user's goal to the shape that is stored.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    goal: Board,
    symmetry: Symmetry,
    shape: Shape,
    /// The stored name of each of the user's tiles.
    tiles: [u8; MAX_PACKED_CELLS],
}

impl Frame {
    /// The frame of a goal.
    pub fn new(goal: Board) -> Self {
        let grid = Grid::from(goal);
        let shape = Shape::of(&grid);
        let symmetry = Shape::first_symmetry(&grid);
        let mut tiles = [0; MAX_PACKED_CELLS];
        for (cell, tile) in goal.tiles().enumerate() {
            tiles[usize::from(tile)] = shape.tile_of(symmetry.cell(goal.size(), cell));
        }
        Self { goal, symmetry, shape, tiles }
    }

    /// The user's goal.
    #[inline]
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// What is stored.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The stored cell for a user's cell.
    pub fn cell(&self, cell: usize) -> usize {
        self.symmetry.cell(self.goal.size(), cell)
    }

    /// The user's cell for a stored cell.
    pub fn user_cell(&self, stored: usize) -> usize {
        (0..self.shape.size.cells()).find(|&cell| self.cell(cell) == stored).unwrap_or(0)
    }

    /// The stored name of a user's tile.
    pub fn tile(&self, tile: usize) -> usize {
        self.tiles[tile].into()
    }

    /// The stored direction for a user's direction.
    pub fn direction(&self, direction: Direction) -> Direction {
        self.symmetry.direction(direction)
    }

    /// The user's direction for a stored direction.
    pub fn user_direction(&self, stored: Direction) -> Direction {
        Direction::ALL
            .into_iter()
            .find(|&direction| self.direction(direction) == stored)
            .unwrap_or(stored)
    }

    /// The user's board for a stored board.
    pub fn user_board(&self, stored: Board) -> Board {
        let user_tile = |tile| self.tiles.iter().position(|&name| name == tile).unwrap_or(0) as u8;
        Board::from_fn(self.goal.size(), |cell| user_tile(stored.tile(self.cell(cell))))
    }
}
