use super::{
    alphabet::Alphabet,
    error::{Cause, InputError, Picture, Tile},
    grid::{Grid, check_tiles, count_copies},
    size::Size,
};
use crate::limits::MAX_CELLS;

/// What `?` is read as in a goal. It is no tile's number, and no letter's.
pub(crate) const WILD: u32 = u32::MAX - 1;

/// Which tiles a text may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileSet {
    /// Each number below the count of cells, once.
    #[default]
    Distinct,
    /// Any, since the goal has identical ones.
    WithIdentical,
    /// A picture's own numbers, as the goal has them: those up to the count of cells, without this one.
    Without(u8),
    /// Any of those, or some distinct ones and `?` for the rest.
    Goal,
}

impl TileSet {
    /// The tiles that this board has, and so those of any board that may reach it.
    pub fn of(board: &Grid) -> Self {
        Self::spelt(board.alphabet, board.has_identical_tiles)
    }

    fn spelt(alphabet: Alphabet, has_identical_tiles: bool) -> Self {
        match alphabet {
            _ if has_identical_tiles => Self::WithIdentical,
            Alphabet::NumbersWithout(lacking) => Self::Without(lacking),
            _ => Self::Distinct,
        }
    }
}

/// What is known of a board before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    /// Its size.
    pub size: Option<Size>,
    /// Its tiles.
    pub tile_set: TileSet,
}

/// A checked list of tiles, whose size may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles {
    cells: [u8; MAX_CELLS],
    count: usize,
    shape: Option<Size>,
    alphabet: Alphabet,
    has_identical_tiles: bool,
    /// In a goal with `?`, what those cells hold: the lowest number that it does not name.
    wild: Option<u8>,
}

impl Tiles {
    /// Checks up to 256 numbers, which fill `shape` if there is one.
    pub(crate) fn new(
        tiles: impl Iterator<Item = u32> + Clone,
        shape: Option<Size>,
        alphabet: Alphabet,
        tile_set: TileSet,
    ) -> Result<Self, Cause> {
        let lacking = lacking_number(tiles.clone()).filter(|_| alphabet == Alphabet::Numbers);
        let alphabet = match (tile_set, lacking) {
            (TileSet::Without(lacking), _) | (TileSet::Goal, Some(lacking)) => {
                if tiles.clone().any(|number| number == lacking.into()) {
                    return Err(Cause::OtherTiles {
                        tile: Tile(lacking.into(), alphabet),
                        found: 1,
                        wanted: 0,
                    });
                }
                Alphabet::NumbersWithout(lacking)
            }
            (TileSet::Distinct, Some(lacking)) => {
                let cells = tiles.count();
                let columns = shape.or(Size::usual(cells).ok()).map_or(cells, Size::columns);
                return Err(Cause::OwnNumbers(Picture { cells, columns, lacking }));
            }
            _ => alphabet,
        };
        let is_picture = matches!(alphabet, Alphabet::NumbersWithout(_));
        let renumber =
            |number| alphabet.tile_numbered(number).filter(|_| is_picture).unwrap_or(number);
        Self::of_tiles(tiles.map(renumber), shape, alphabet, tile_set)
    }

    fn of_tiles(
        tiles: impl Iterator<Item = u32> + Clone,
        shape: Option<Size>,
        alphabet: Alphabet,
        tile_set: TileSet,
    ) -> Result<Self, Cause> {
        let mut has_identical_tiles = false;
        let mut wild = None;
        if let Err(fault) = check_tiles(tiles.clone(), alphabet) {
            if matches!(tile_set, TileSet::Distinct | TileSet::Without(_)) {
                return Err(fault);
            }
            wild = check_alike(tiles.clone(), alphabet, fault)?;
            has_identical_tiles = wild.is_none();
        }
        let mut cells = [0; MAX_CELLS];
        let mut count = 0;
        for (cell, tile) in cells.iter_mut().zip(tiles) {
            *cell = wild.filter(|_| tile == WILD).unwrap_or(tile as u8);
            count += 1;
        }
        Ok(Self { cells, count, shape, alphabet, has_identical_tiles, wild })
    }

    /// Checks the bytes of a board, in which some tiles may be identical.
    pub(crate) fn with_identical(size: Size, tiles: &[u8]) -> Result<Self, Cause> {
        if tiles.len() != size.cells() {
            return Err(Cause::CellCount { cells: tiles.len(), size: size.into() });
        }
        let tiles = tiles.iter().map(|&tile| tile.into());
        Self::new(tiles, Some(size), Alphabet::Numbers, TileSet::WithIdentical)
    }

    /// The board, in the size that was shown or else the usual one for this many cells.
    pub fn grid(&self) -> Result<Grid, InputError> {
        self.grid_of(self.size()?)
    }

    /// The size that was shown, or else the usual one for this many cells.
    pub(crate) fn size(&self) -> Result<Size, InputError> {
        match self.shape {
            Some(size) => Ok(size),
            None => Ok(self.usual_size()?),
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
        if self.wild.is_some() {
            return Err(Cause::WildInBoard.into());
        }
        self.written(size)
    }

    /// The same tiles, with this size as theirs.
    pub fn in_size(&self, size: Size) -> Result<Self, InputError> {
        self.written(size).map(|_| Self { shape: Some(size), ..*self })
    }

    /// The cells in this size. They make no board if some are [wild](Self::wild).
    pub(super) fn written(&self, size: Size) -> Result<Grid, InputError> {
        if let Some(found) = self.shape.filter(|&found| found != size) {
            return Err(Cause::SizesDisagree { found: found.into(), expected: size.into() }.into());
        }
        if self.count != size.cells() {
            return Err(Cause::CellCount { cells: self.count, size: size.into() }.into());
        }
        let mut grid = Grid::from_fn(size, |cell| self.cells[cell]);
        grid.alphabet = self.alphabet;
        grid.has_identical_tiles = self.has_identical_tiles;
        Ok(grid)
    }

    /// These tiles in another order, with the size as sure or unsure as it was.
    #[must_use]
    pub fn with_tiles_of(&self, grid: &Grid) -> Self {
        Self { cells: grid.cells, ..*self }
    }

    /// Whether it is a goal with `?` or with identical tiles.
    pub(crate) fn is_alike(&self) -> bool {
        self.has_identical_tiles || self.wild.is_some()
    }

    /// The number that stands for `?` in its cells, if it has any.
    pub(super) fn wild(&self) -> Option<u8> {
        self.wild
    }

    /// The set that the tiles of a board must be of, to reach these.
    pub fn tile_set(&self) -> TileSet {
        TileSet::spelt(self.alphabet, self.has_identical_tiles)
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

/// The number that was taken out, if these are a blank and all others from 1 to the count of cells.
fn lacking_number(numbers: impl Iterator<Item = u32> + Clone) -> Option<u8> {
    let cells = u8::try_from(numbers.clone().count()).ok()?;
    if !numbers.clone().any(|number| number == cells.into()) {
        return None;
    }
    let copies = count_copies(numbers);
    let mut lacking = (0..=cells).filter(|&number| copies[usize::from(number)] == 0);
    lacking.next().filter(|&number| number > 0 && lacking.next().is_none())
}

/// Checks tiles that have this `fault` as an ordinary board. They may have identical tiles, or
/// `WILD` cells, but not both. If they have `WILD` cells, it returns the lowest number that they lack.
fn check_alike(
    tiles: impl Iterator<Item = u32> + Clone,
    alphabet: Alphabet,
    fault: Cause,
) -> Result<Option<u8>, Cause> {
    let cells = tiles.clone().count();
    let copies = count_copies(tiles.clone());
    let has_wild_cells = tiles.clone().any(|tile| tile == WILD);
    let mut named = tiles.filter(|&tile| tile != WILD);
    let is_repeated = |&tile: &u32| copies.get(tile as usize).is_some_and(|&count| count > 1);
    let repeated = named.clone().filter(|&tile| tile != 0).find(is_repeated);
    if repeated.is_none() && !has_wild_cells {
        return Err(fault);
    }
    let blanks = usize::from(copies[0]);
    if blanks > 1 || (blanks == 0 && !has_wild_cells) {
        return Err(Cause::Blanks(blanks));
    }

    let first_lacking = |from: u8| (from..=u8::MAX).find(|&tile| copies[usize::from(tile)] == 0);
    let missing = Tile(first_lacking(1).unwrap_or(0).into(), alphabet);
    let tile_limit = if has_wild_cells { cells } else { MAX_CELLS };
    if let Some(tile) = named.find(|&tile| tile as usize >= tile_limit) {
        return Err(Cause::OutOfRange { tile: Tile(tile, alphabet), missing, cells });
    }
    match repeated {
        Some(tile) if has_wild_cells => {
            Err(Cause::Repeated { tile: Tile(tile, alphabet), missing })
        }
        Some(_) => Ok(None),
        None => Ok(first_lacking(0)),
    }
}

impl From<Grid> for Tiles {
    fn from(grid: Grid) -> Self {
        Self {
            cells: grid.cells,
            count: grid.size().cells(),
            shape: Some(grid.size()),
            alphabet: grid.alphabet.without_spelling(),
            has_identical_tiles: grid.has_identical_tiles,
            wild: None,
        }
    }
}
