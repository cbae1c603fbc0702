use crate::{Direction, Size};

/// Flips, followed by a transposition.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight, by their numbers.
    pub const ALL: [Self; 8] = {
        let (mut all, mut n) =
            ([Self { flip_rows: false, flip_columns: false, transpose: false }; 8], 0);
        while n < 8 {
            all[n] =
                Self { flip_rows: n & 1 != 0, flip_columns: n & 2 != 0, transpose: n & 4 != 0 };
            n += 1;
        }
        all
    };

    /// Its place in `ALL`.
    pub fn number(self) -> usize {
        usize::from(self.flip_rows)
            + 2 * usize::from(self.flip_columns)
            + 4 * usize::from(self.transpose)
    }

    /// Those that leave a board of this size no wider than it is tall.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        let all = Self::ALL.into_iter();
        all.filter(move |it| it.size(size) == size.upright())
    }

    /// What a size becomes.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (rows, columns) = (size.rows(), size.columns());
        let row = if self.flip_rows { rows - 1 - cell / columns } else { cell / columns };
        let column = if self.flip_columns { columns - 1 - cell % columns } else { cell % columns };
        if self.transpose { column * rows + row } else { row * columns + column }
    }

    /// What a direction becomes.
    pub fn direction(self, direction: Direction) -> Direction {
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
