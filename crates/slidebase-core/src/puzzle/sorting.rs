//! The goals that have a name, such as `rows`.

use super::size::Size;
use crate::limits::MAX_SIDE;

/// A way of sorting the standard goal's tiles that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sorting {
    Rows,
    Columns,
    /// The top row and the left column are one class, and so on inwards.
    Fringe {
        /// The first rows or columns of an oblong board are each a class, until a square is left.
        is_square: bool,
        /// The row and the column of each fringe are two classes.
        is_split: bool,
    },
    Diagonals,
    Checkerboard,
}

impl Sorting {
    pub const NAMES: [(&str, Self); 8] = [
        ("rows", Self::Rows),
        ("columns", Self::Columns),
        ("fringe", Self::Fringe { is_square: false, is_split: false }),
        ("split-fringe", Self::Fringe { is_square: false, is_split: true }),
        ("square-fringe", Self::Fringe { is_square: true, is_split: false }),
        ("split-square-fringe", Self::Fringe { is_square: true, is_split: true }),
        ("diagonals", Self::Diagonals),
        ("checkerboard", Self::Checkerboard),
    ];

    /// A number that is equal for the cells of one class. The last cell is the blank's alone.
    pub fn key(self, size: Size, cell: usize) -> u8 {
        const BLANK_KEY: u8 = u8::MAX;
        if cell + 1 == size.cells() {
            return BLANK_KEY;
        }
        self.tile_key(size, cell / size.columns(), cell % size.columns()) as u8
    }

    fn tile_key(self, size: Size, row: usize, column: usize) -> usize {
        /// Above the key of every fringe.
        const FIRST_SPARE_LINE: usize = 2 * MAX_SIDE;
        match self {
            Self::Rows => row,
            Self::Columns => column,
            Self::Diagonals => row + column,
            Self::Checkerboard => (row + column) % 2,
            Self::Fringe { is_square: false, is_split } => {
                2 * row.min(column) + usize::from(is_split && column < row)
            }
            Self::Fringe { is_square: true, is_split } => {
                let spare_rows = size.rows().saturating_sub(size.columns());
                let spare_columns = size.columns().saturating_sub(size.rows());
                if row < spare_rows {
                    return FIRST_SPARE_LINE + row;
                }
                if column < spare_columns {
                    return FIRST_SPARE_LINE + column;
                }
                let fringes = Self::Fringe { is_square: false, is_split };
                fringes.tile_key(size, row - spare_rows, column - spare_columns)
            }
        }
    }
}
