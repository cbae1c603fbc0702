//! The change of frame that lets one table serve many goals.
//!
//! A table is stored for one *shape*: a board held with its shorter side as the width, whose goal
//! has the tiles in order around a blank. Mirroring, transposing and renaming tiles turn any goal
//! into such a one.

use crate::{Board, Direction, Size, limits::MAX_CELLS};

/// A stored board, and the cell of its goal's blank. Goals with the same shape share a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Never wider than it is tall.
    pub size: Size,
    /// The last cell that a symmetry can bring the goal's blank to.
    pub blank: usize,
}

impl Shape {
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
        (width - 1) * (cell / width + self.blank / width) % 2 == 1
    }

    /// The cell where a tile, numbered from 1, belongs.
    pub fn home(self, tile: usize) -> usize {
        if tile <= self.blank { tile - 1 } else { tile }
    }

    /// The stored goal.
    pub fn goal(self) -> Board {
        Board::from_fn(self.size, |cell| self.tile_of(cell))
    }

    /// The goal that stands for this shape: tiles in order, on a board held as most people hold it,
    /// no taller than wide. A shared table breaks ties to suit it.
    pub fn usual_goal(self) -> Board {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        if rows == columns {
            return self.goal();
        }
        let blank = self.blank % columns * rows + self.blank / columns;
        Self { size: self.size.transposed(), blank }.goal()
    }

    /// The tile that belongs in a cell.
    fn tile_of(self, cell: usize) -> u8 {
        if cell == self.blank { 0 } else { (cell + usize::from(cell < self.blank)) as u8 }
    }
}

/// Translates from a user's goal to the shape that is stored.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    goal: Board,
    symmetry: Symmetry,
    shape: Shape,
    tiles: [u8; MAX_CELLS],
}

impl Frame {
    /// The frame of a goal.
    pub fn new(goal: Board) -> Self {
        let first = Self::all(goal).next();
        first.unwrap_or_else(|| unreachable!("some symmetry gives the last cell"))
    }

    /// Every frame that turns `goal` into its shape. There are several if the shape is symmetric.
    pub(crate) fn all(goal: Board) -> impl Iterator<Item = Self> {
        let size = goal.size();
        let blank_under = move |symmetry: Symmetry| symmetry.cell(size, goal.blank());
        let blank = Symmetry::upright(size).map(blank_under).max().unwrap_or(0);
        let shape = Shape { size: size.upright(), blank };
        Symmetry::upright(size).filter(move |&s| blank_under(s) == blank).map(move |symmetry| {
            let mut tiles = [0; MAX_CELLS];
            for (cell, tile) in goal.tiles().enumerate() {
                tiles[usize::from(tile)] = shape.tile_of(symmetry.cell(size, cell));
            }
            Self { goal, symmetry, shape, tiles }
        })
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
        let user_tile = |tile| self.tiles.iter().position(|&t| t == tile).unwrap_or(0) as u8;
        Board::from_fn(self.goal.size(), |cell| user_tile(stored.tile(self.cell(cell))))
    }
}

/// Flips, followed by a transposition.
#[derive(Clone, Copy, Debug)]
struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// Those that leave a board of this size no wider than it is tall.
    fn upright(size: Size) -> impl Iterator<Item = Self> {
        let all = (0..8).map(|n| Self {
            flip_rows: n & 1 != 0,
            flip_columns: n & 2 != 0,
            transpose: n & 4 != 0,
        });
        all.filter(move |s| size.upright() == if s.transpose { size.transposed() } else { size })
    }

    fn cell(self, size: Size, cell: usize) -> usize {
        let (rows, columns) = (size.rows(), size.columns());
        let row = if self.flip_rows { rows - 1 - cell / columns } else { cell / columns };
        let column = if self.flip_columns { columns - 1 - cell % columns } else { cell % columns };
        if self.transpose { column * rows + row } else { row * columns + column }
    }

    fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let flips = if matches!(direction, Down | Up) { self.flip_rows } else { self.flip_columns };
        match (self.transpose, if flips { direction.opposite() } else { direction }) {
            (false, direction) => direction,
            (true, Down) => Right,
            (true, Left) => Up,
            (true, Right) => Down,
            (true, Up) => Left,
        }
    }
}
