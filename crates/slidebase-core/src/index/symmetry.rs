//! The eight ways to mirror and turn a board.

use crate::{Direction, Size};

/// Flips, followed by a transposition.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// The one that changes nothing.
    pub const IDENTITY: Self = Self::numbered(0);

    /// All eight, by their numbers.
    pub const ALL: [Self; 8] = {
        let mut all = [Self::IDENTITY; 8];
        let mut number = 0;
        while number < all.len() {
            all[number] = Self::numbered(number);
            number += 1;
        }
        all
    };

    const fn numbered(number: usize) -> Self {
        Self {
            flip_rows: number & 1 != 0,
            flip_columns: number & 2 != 0,
            transpose: number & 4 != 0,
        }
    }

    /// Its place in `ALL`.
    pub fn number(self) -> usize {
        usize::from(self.flip_rows)
            + 2 * usize::from(self.flip_columns)
            + 4 * usize::from(self.transpose)
    }

    /// Those that leave a board of this size no wider than it is tall.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |symmetry| symmetry.size(size) == size.upright())
    }

    /// What a size becomes.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let rows = size.rows();
        let columns = size.columns();
        let row = if self.flip_rows { rows - 1 - cell / columns } else { cell / columns };
        let column = if self.flip_columns { columns - 1 - cell % columns } else { cell % columns };
        if self.transpose { column * rows + row } else { row * columns + column }
    }

    /// What a direction becomes.
    pub fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let is_flipped = match direction {
            Down | Up => self.flip_rows,
            Left | Right => self.flip_columns,
        };
        let flipped = if is_flipped { direction.opposite() } else { direction };
        if !self.transpose {
            return flipped;
        }
        match flipped {
            Down => Right,
            Left => Up,
            Right => Down,
            Up => Left,
        }
    }
}
