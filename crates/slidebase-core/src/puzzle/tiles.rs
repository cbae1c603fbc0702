use super::{
    alphabet::Alphabet,
    error::{Cause, InputError, Tile},
    grid::{Grid, check_tiles},
    size::Size,
    target::WILD,
};
use crate::limits::{MAX_CELLS, MAX_PACKED_CELLS};

/// Which tiles a text may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileSet {
    /// Each number below the count of cells, once.
    #[default]
    Distinct,
    /// Any, since the goal has identical ones.
    WithIdentical,
    /// Either of those, or some of the first and `?` for the rest.
    Goal,
}

/// A checked list of tiles, whose size may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles {
    cells: [u8; MAX_CELLS],
    count: usize,
    shape: Option<Size>,
    alphabet: Alphabet,
    has_twins: bool,
}

impl Tiles {
    /// Checks up to 256 tiles, which fill `shape` if there is one.
    pub(crate) fn new(
        tiles: impl Iterator<Item = u32> + Clone,
        shape: Option<Size>,
        alphabet: Alphabet,
        tile_set: TileSet,
    ) -> Result<Self, Cause> {
        let has_twins = match check_tiles(tiles.clone(), alphabet) {
            Ok(()) => false,
            Err(fault) if tile_set == TileSet::Distinct => return Err(fault),
            Err(fault) => {
                check_alike(tiles.clone(), alphabet, fault)?;
                tiles.clone().all(|tile| tile != WILD.into())
            }
        };
        let mut cells = [0; MAX_CELLS];
        let mut count = 0;
        for (cell, tile) in cells.iter_mut().zip(tiles) {
            *cell = tile as u8;
            count += 1;
        }
        Ok(Self { cells, count, shape, alphabet, has_twins })
    }

    /// The board, in the size that was shown or else the usual one for this many cells.
    pub fn grid(&self) -> Result<Grid, InputError> {
        match self.shape {
            Some(size) => self.grid_of(size),
            None => self.grid_of(self.usual_size()?),
        }
    }

    fn usual_size(&self) -> Result<Size, Cause> {
        let cells = self.count;
        match Size::usual(cells).map_err(Cause::from) {
            // Fifteen sound cells are a 3x5 board, or a 4x4 that lacks its last tile.
            Err(Cause::SizeNeeded { .. }) if Size::usual(cells + 1).is_ok() && !self.is_alike() => {
                Err(Cause::SizeOrTileNeeded { cells, missing: Tile(cells as u32, self.alphabet) })
            }
            other => other,
        }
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
        grid.has_twins = self.has_twins;
        Ok(grid)
    }

    /// These tiles in another order, with the size as sure or unsure as it was.
    #[must_use]
    pub fn with_tiles_of(&self, grid: &Grid) -> Self {
        Self { cells: grid.cells, ..*self }
    }

    /// Whether it is a goal with `?` or with identical tiles.
    pub(crate) fn is_alike(&self) -> bool {
        self.has_twins
            || (self.count <= MAX_PACKED_CELLS && self.cells[..self.count].contains(&WILD))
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

/// Checks tiles that have this `fault` as an ordinary board. They may have identical tiles, or
/// `WILD` cells, but not both.
fn check_alike(
    tiles: impl Iterator<Item = u32> + Clone,
    alphabet: Alphabet,
    fault: Cause,
) -> Result<(), Cause> {
    let cells = tiles.clone().count();
    let times = |tile: u32| tiles.clone().filter(|&other| other == tile).count();
    let mut named = tiles.clone().filter(|&tile| tile != WILD.into());
    let repeated = named.clone().find(|&tile| tile != 0 && times(tile) > 1);
    let has_wild_cells = times(WILD.into()) > 0;
    if repeated.is_none() && !has_wild_cells {
        return Err(fault);
    }
    if cells > MAX_PACKED_CELLS {
        return Err(Cause::AlikeTooLarge { cells });
    }
    let blanks = times(0);
    if blanks > 1 || (blanks == 0 && !has_wild_cells) {
        return Err(Cause::Blanks(blanks));
    }

    let missing = Tile((1..).find(|&tile| times(tile) == 0).unwrap_or(0), alphabet);
    let tile_limit = if has_wild_cells { cells } else { WILD.into() };
    if let Some(tile) = named.find(|&tile| tile as usize >= tile_limit) {
        return Err(Cause::OutOfRange { tile: Tile(tile, alphabet), missing, cells });
    }
    match repeated {
        Some(tile) if has_wild_cells => {
            Err(Cause::Repeated { tile: Tile(tile, alphabet), missing })
        }
        _ => Ok(()),
    }
}

impl From<Grid> for Tiles {
    fn from(grid: Grid) -> Self {
        Self {
            cells: grid.cells,
            count: grid.size().cells(),
            shape: Some(grid.size()),
            alphabet: Alphabet::Numbers,
            has_twins: grid.has_twins,
        }
    }
}
