//! Goals that know a tile only by its class.

use core::fmt;

use super::{rank::FACTORIALS, size::Size};
use crate::limits::MAX_PACKED_CELLS;

/// The class of tile that each cell must hold, on up to 16 cells. Classes are numbered from 1 in the
/// order of their first cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    size: Size,
    /// Where the blank must end in one cell, that cell has 0.
    cells: [u8; MAX_PACKED_CELLS],
    /// The class in any of whose cells the blank may end, or 0.
    roaming: u8,
}

impl Classes {
    /// The classes of cells that have equal keys. The blank ends in a cell that has the key `blank`.
    pub fn new(size: Size, key_of: impl Fn(usize) -> u8, blank: u8) -> Self {
        let blank_cells = (0..size.cells()).filter(|&cell| key_of(cell) == blank).count();
        let mut class_of_key = [0; 256];
        let mut class_count = 0;
        let mut cells = [0; MAX_PACKED_CELLS];
        for (cell, class) in cells.iter_mut().enumerate().take(size.cells()) {
            let key = key_of(cell);
            if key == blank && blank_cells == 1 {
                continue;
            }
            let known = &mut class_of_key[usize::from(key)];
            if *known == 0 {
                class_count += 1;
                *known = class_count;
            }
            *class = *known;
        }
        Self { size, cells, roaming: class_of_key[usize::from(blank)] }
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

    /// How many cells have this class.
    fn cells_of(&self, class: u8) -> usize {
        self.cells().iter().filter(|&&other| other == class).count()
    }

    /// The number of tiles in each class, from class 1.
    pub fn counts(&self) -> impl Iterator<Item = usize> + Clone {
        let last = self.cells.into_iter().max().unwrap_or(0);
        // The blank takes one of the cells of the class that it ends in.
        (1..=last).map(|class| self.cells_of(class) - usize::from(class == self.roaming))
    }

    /// Whether two tiles are alike. Then parity decides nothing, and every board is solvable.
    pub fn has_identical_tiles(&self) -> bool {
        self.counts().any(|count| count > 1)
    }

    /// The number of orders of the tiles that read differently.
    pub fn sequences(&self) -> u64 {
        let mut orders = FACTORIALS[self.size.cells() - 1];
        for alike in self.counts() {
            orders /= FACTORIALS[alike];
        }
        orders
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
        for &class in self.cells() {
            if class == self.roaming {
                f.write_str("x")?;
            } else {
                write!(f, "{class:x}")?;
            }
        }
        Ok(())
    }
}
