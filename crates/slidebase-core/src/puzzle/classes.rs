//! Goals that know a tile only by its class.

use core::{array::from_fn, fmt};

use super::{rank::FACTORIALS, size::Size};
use crate::limits::MAX_PACKED_CELLS;

/// The class of tile that each cell must hold, on up to 16 cells. Classes are numbered from 1 in the
/// order of their first cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    size: Size,
    /// The blank's cell has 0, unless the blank roams.
    cells: [u8; MAX_PACKED_CELLS],
    /// The class in any of whose cells the blank may end, or 0.
    roaming: u8,
}

impl Classes {
    /// The classes of cells that have equal keys. The blank ends in a cell that has the key `blank`.
    pub fn new(size: Size, key_of: impl Fn(usize) -> u8, blank: u8) -> Self {
        let roams = (0..size.cells()).filter(|&cell| key_of(cell) == blank).count() > 1;
        let (mut classes, mut count) = ([0; 256], 0);
        let cells = from_fn(|cell| {
            let Some(key) =
                (cell < size.cells()).then(|| key_of(cell)).filter(|&key| roams || key != blank)
            else {
                return 0;
            };
            if classes[usize::from(key)] == 0 {
                count += 1;
                classes[usize::from(key)] = count;
            }
            classes[usize::from(key)]
        });
        Self { size, cells, roaming: classes[usize::from(blank)] }
    }

    /// The classes that a text shows: a hex digit a cell, and `x` wherever the blank may end.
    pub fn parse(size: Size, text: &str) -> Option<Self> {
        let key = |cell: usize| text.as_bytes()[cell];
        let is_sound = size.fits_board() && text.len() == size.cells() && text.contains('x');
        is_sound.then(|| Self::new(size, key, b'x'))
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each cell's class.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The class of the cells where the blank may end: 0 if there is just one.
    pub fn roaming(&self) -> u8 {
        self.roaming
    }

    /// The cells where the blank may end.
    pub fn blanks(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.size.cells()).filter(|&cell| self.cells[cell] == self.roaming)
    }

    /// The number of tiles in each class, from class 1.
    pub fn counts(&self) -> impl Iterator<Item = usize> + Clone {
        let count = |class| {
            self.cells().iter().filter(|&&it| it == class).count()
                - usize::from(class == self.roaming)
        };
        (1..=self.cells.into_iter().max().unwrap_or(0)).map(count)
    }

    /// Whether two tiles are alike. Then parity decides nothing, and every board is solvable.
    pub fn has_twins(&self) -> bool {
        self.counts().any(|count| count > 1)
    }

    /// The number of orders of the tiles that read differently.
    pub fn sequences(&self) -> u64 {
        self.counts()
            .fold(FACTORIALS[self.size.cells() - 1], |orders, count| orders / FACTORIALS[count])
    }

    /// The number of boards that read differently.
    pub fn boards(&self) -> u64 {
        self.sequences() * self.size.cells() as u64
    }

    /// The same with one class added to another.
    #[must_use]
    pub fn merged(&self, one: u8, other: u8) -> Self {
        let key = |class| if class == one { other } else { class };
        Self::new(self.size, |cell| key(self.cells[cell]), key(self.roaming))
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().iter().try_for_each(|&class| {
            if class == self.roaming { f.write_str("x") } else { write!(f, "{class:x}") }
        })
    }
}

/// A way of sorting the standard goal's tiles that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sorting {
    Rows,
    Columns,
    Fringe { is_square: bool, is_split: bool },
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

    pub fn classes(self, size: Size) -> Classes {
        let (rows, columns) = (size.rows(), size.columns());
        let class = |row: usize, column: usize| match self {
            Self::Rows => row,
            Self::Columns => column,
            Self::Diagonals => row + column,
            Self::Checkerboard => (row + column) % 2,
            Self::Fringe { is_square, is_split } => {
                let [top, left] = [rows.saturating_sub(columns), columns.saturating_sub(rows)]
                    .map(|spare| spare * usize::from(is_square));
                match (row.checked_sub(top), column.checked_sub(left)) {
                    (None, _) => 32 + row,
                    (_, None) => 32 + column,
                    (Some(row), Some(column)) => {
                        2 * row.min(column) + usize::from(is_split && column < row)
                    }
                }
            }
        };
        let key = |cell: usize| {
            if cell + 1 == size.cells() {
                u8::MAX
            } else {
                class(cell / columns, cell % columns) as u8
            }
        };
        Classes::new(size, key, u8::MAX)
    }
}
