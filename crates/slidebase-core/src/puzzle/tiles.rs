use super::{
    alphabet::Alphabet,
    error::{Cause, InputError},
    grid::{Grid, check_tiles},
    size::Size,
};
use crate::limits::MAX_CELLS;

/// A checked list of tiles, whose size may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles {
    cells: [u8; MAX_CELLS],
    count: usize,
    shape: Option<Size>,
    alphabet: Alphabet,
}

impl Tiles {
    /// Checks up to 256 tiles, which fill `shape` if there is one.
    pub(crate) fn new(
        tiles: impl Iterator<Item = u32> + Clone,
        shape: Option<Size>,
        alphabet: Alphabet,
    ) -> Result<Self, Cause> {
        check_tiles(tiles.clone(), alphabet)?;
        let mut cells = [0; MAX_CELLS];
        let count = cells.iter_mut().zip(tiles).map(|(cell, tile)| *cell = tile as u8).count();
        Ok(Self { cells, count, shape, alphabet })
    }

    /// The board, in the size that was shown or else the usual one for this many cells.
    pub fn grid(&self) -> Result<Grid, InputError> {
        self.grid_of(self.shape.map_or_else(|| Size::usual(self.count), Ok)?)
    }

    /// The board in this size.
    pub fn grid_of(&self, size: Size) -> Result<Grid, InputError> {
        if let Some(found) = self.shape.filter(|&found| found != size) {
            return Err(Cause::SizesDisagree { found: found.into(), expected: size.into() }.into());
        }
        if self.count != size.cells() {
            return Err(Cause::CellCount { cells: self.count, size: size.into() }.into());
        }
        let mut grid = Grid::from_fn(size, |cell| self.cells[cell]);
        grid.alphabet = self.alphabet;
        Ok(grid)
    }

    /// These tiles in another order, with the size as sure or unsure as it was.
    #[must_use]
    pub fn with_tiles_of(&self, grid: &Grid) -> Self {
        Self { cells: grid.cells, ..*self }
    }

    /// The number of cells.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The size, if rows or the caller showed one.
    pub fn shape(&self) -> Option<Size> {
        self.shape
    }
}

impl From<Grid> for Tiles {
    fn from(grid: Grid) -> Self {
        let (count, shape) = (grid.size().cells(), Some(grid.size()));
        Self { cells: grid.cells, count, shape, alphabet: Alphabet::Numbers }
    }
}
