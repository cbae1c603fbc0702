//! Finds the tiles, the blank and the size of some cells, or says why they are no board.

use alloc::vec::Vec;

use super::{cells::Cells, hole::Hole, symbol::Symbol};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Alphabet, Cause, Tile, TileSet, Tiles, WILD},
};

impl Cells {
    /// The tiles, which must fit `size` if there is one.
    pub fn tiles(&self, size: Option<Size>, tile_set: TileSet) -> Result<Tiles, Cause> {
        if let Some(fault) = self.symbols().find_map(Symbol::fault) {
            return Err(fault);
        }
        let hole = self.hole(size);
        let shape = self.shape(hole)?;
        if let (Some(found), Some(expected)) = (shape, size)
            && found != expected
        {
            return Err(Cause::SizesDisagree { found: found.into(), expected: expected.into() });
        }
        let mut alphabet = self.alphabet();
        let mut values = self.values(tile_set);
        if values.len() > MAX_CELLS {
            return Err(Cause::TooManyCells { cells: values.len() });
        }
        self.refuse_two_blanks(&values)?;
        if let Some(hole) = hole {
            let above: usize = self.rows[..hole.row].iter().map(|row| row.width()).sum();
            values.insert(above + hole.column, 0);
        } else if let Some(cell) = self.spare_tile(&values, tile_set) {
            if values[cell] as usize == values.len() {
                self.refuse_lost_blank(size)?;
            }
            values[cell] = 0;
            if self.letters().count() == 1 {
                alphabet = Alphabet::Numbers;
            }
        }
        sized_tiles(&values, shape.or(size), alphabet, tile_set)
    }

    /// Whether they are a board of this size, or else of one that they show.
    pub fn is_board(&self, size: Option<Size>, tile_set: TileSet) -> bool {
        self.tiles(size, tile_set).is_ok_and(|tiles| tiles.size().is_ok())
    }

    /// Whether they are an ordinary board.
    pub fn is_sound(&self) -> bool {
        self.is_board(None, TileSet::Distinct)
    }

    /// Whether they are a board of about this many cells, but for a slip or two.
    pub fn resemble_board_of(&self, cells: usize) -> bool {
        const CELLS_OF_3X3: usize = 9;
        let slips = if cells < CELLS_OF_3X3 { 1 } else { 2 };
        let values = self.values(TileSet::Distinct);
        let has = |tile: &u32| values.contains(tile);
        cells <= MAX_CELLS
            && values.len() <= cells + slips
            && (0..cells as u32).filter(has).count() + slips >= cells
    }

    /// Where the blank was left out, if none is written.
    pub fn hole(&self, size: Option<Size>) -> Option<Hole> {
        if self.has_blank() { None } else { Hole::find(self, size) }
    }

    pub fn has_blank(&self) -> bool {
        let is_x_blank = !self.is_x_a_tile();
        self.symbols().any(|symbol| match symbol.folded() {
            Symbol::Letter(letter) => letter == b'x' && is_x_blank,
            Symbol::Number(number) => number == 0,
            _ => true,
        })
    }

    /// Each cell's number, with 0 for the blank.
    pub fn values(&self, tile_set: TileSet) -> Vec<u32> {
        let alphabet = self.alphabet();
        let is_x_blank = !self.is_x_a_tile();
        let value = |symbol: Symbol| match symbol.folded() {
            Symbol::Number(number) => alphabet.tile_numbered(number.into()),
            Symbol::Letter(b'x') if is_x_blank => Some(0),
            Symbol::Letter(letter) => alphabet.tile(letter),
            Symbol::Sign('?') if tile_set == TileSet::Goal => Some(WILD),
            Symbol::Blank | Symbol::MinusOne | Symbol::Sign(_) => Some(0),
            Symbol::Unreadable(_) => None,
        };
        self.symbols().map(|symbol| value(symbol).unwrap_or(u32::MAX)).collect()
    }

    /// Letters count from A, or from 10 if there are numbers among them.
    pub fn alphabet(&self) -> Alphabet {
        if self.has(Symbol::MinusOne) && self.has(Symbol::Number(0)) {
            return Alphabet::NumbersFromZero;
        }
        let Some(letter) = self.letters().next() else { return Alphabet::Numbers };
        Alphabet::with_letter(letter, self.has_numbers())
    }

    /// The letters other than `x`.
    fn letters(&self) -> impl Iterator<Item = u8> {
        self.symbols().filter_map(|symbol| match symbol {
            Symbol::Letter(letter) if !letter.eq_ignore_ascii_case(&b'x') => Some(letter),
            _ => None,
        })
    }

    /// It is the blank, unless the board is so large that it needs the letter.
    fn is_x_a_tile(&self) -> bool {
        let tile_x = self.alphabet().tile(b'x');
        // A board whose blank is left as a gap is a cell short, and so has uneven rows.
        let cells = self.height() * self.rows.iter().map(|row| row.width()).max().unwrap_or(0);
        self.letters().count() > 1 && tile_x.is_some_and(|tile| cells > tile as usize)
    }

    fn has(&self, wanted: Symbol) -> bool {
        self.symbols().any(|symbol| symbol.folded() == wanted)
    }

    fn has_numbers(&self) -> bool {
        self.symbols().any(|symbol| matches!(symbol, Symbol::Number(1..)))
    }

    /// The size that the rows show, if there are several.
    fn shape(&self, hole: Option<Hole>) -> Result<Option<Size>, Cause> {
        if self.height() < 2 {
            return Ok(None);
        }
        let width = |row: usize| {
            self.rows[row].width() + usize::from(hole.is_some_and(|hole| hole.row == row))
        };
        // Of the first three rows, two that agree show the width.
        let usual = usize::from(self.height() > 2 && width(1) == width(2));
        if let Some(odd) = (0..self.height()).find(|&row| width(row) != width(usual)) {
            return Err(Cause::Ragged { row: odd + 1, cells: width(odd), usual: width(usual) });
        }
        Ok(Some(Size::new(self.height(), width(0))?))
    }

    /// Explains several blanks, where there is a likelier cause than that they were meant.
    fn refuse_two_blanks(&self, values: &[u32]) -> Result<(), Cause> {
        let blanks = values.iter().filter(|&&value| value == 0).count();
        if blanks < 2 {
            return Ok(());
        }
        for symbol in self.symbols() {
            if let Symbol::Sign(found) = symbol {
                return Err(Cause::Unexpected { found });
            }
        }
        let zeros = self.symbols().filter(|&symbol| symbol == Symbol::Number(0)).count();
        let lacks_last_tile = !values.contains(&(values.len() as u32 - 1));
        if blanks == 2 && zeros == 1 && lacks_last_tile {
            Err(Cause::TilesFromZero)
        } else {
            Ok(())
        }
    }

    /// The cell that stands for the blank if nothing else does: the number of cells, or a letter that is
    /// no tile.
    fn spare_tile(&self, values: &[u32], tile_set: TileSet) -> Option<usize> {
        if values.contains(&0) || values.contains(&WILD) || matches!(tile_set, TileSet::Without(_))
        {
            return None;
        }
        let cells = values.len() as u32;
        let has_one_letter = self.letters().count() == 1;
        self.symbols().zip(values).position(|(symbol, &value)| match symbol {
            Symbol::Letter(_) => {
                value >= cells || (has_one_letter && self.has(Symbol::Number(value as u16)))
            }
            _ => value == cells,
        })
    }

    /// The tiles from 1 to 8 are eight cells with 8 as the blank, or else nine whose blank was lost.
    fn refuse_lost_blank(&self, size: Option<Size>) -> Result<(), Cause> {
        let cells = self.len();
        let is_one_short =
            size.map_or(Size::usual(cells + 1).is_ok(), |size| size.cells() == cells + 1);
        if self.height() == 1 && is_one_short {
            return Err(Cause::NoBlank {
                cells,
                is_number: self.is_unseparated && self.has_numbers(),
            });
        }
        // A blank such as `/` or a space would have been taken for a separator.
        let signs = self.text.chars().filter(|c| !c.is_ascii_alphanumeric());
        let has_spare_sign = if self.is_unseparated {
            signs.count() == 1
        } else {
            signs.clone().count() == cells + 1 && signs.filter(|&c| c != ' ').count() <= 1
        };
        if size.is_none() && has_spare_sign { Err(Cause::SpareCharacter { cells }) } else { Ok(()) }
    }
}

/// Checks the number of some cells, and then their tiles.
fn sized_tiles(
    values: &[u32],
    size: Option<Size>,
    alphabet: Alphabet,
    tile_set: TileSet,
) -> Result<Tiles, Cause> {
    let cells = values.len();
    if let Some(size) = size.filter(|size| size.cells() != cells) {
        return Err(lacks_one_tile(values, alphabet, size)
            .unwrap_or(Cause::CellCount { cells, size: size.into() }));
    }
    let tiles = Tiles::new(values.iter().copied(), size, alphabet, tile_set);
    let Some(cause) = Size::usual(cells).err().filter(|_| size.is_none()).map(Cause::from) else {
        return tiles;
    };
    match (tiles, cause) {
        // Its goal may yet show the size.
        (Ok(tiles), Cause::SizeNeeded { .. }) => Ok(tiles),
        (Ok(_), cause) => Err(cause),
        (Err(_), _) => {
            let larger = Size::usual(cells + 1).ok();
            let missing = larger.and_then(|size| lacks_one_tile(values, alphabet, size));
            Err(missing.unwrap_or(Cause::Miscounted { cells }))
        }
    }
}

/// The error for a flat list that would fill a size if it had one more tile.
fn lacks_one_tile(values: &[u32], alphabet: Alphabet, size: Size) -> Option<Cause> {
    let cells = values.len();
    let mut missing = (0..size.cells() as u32).filter(|tile| !values.contains(tile));
    let tile = missing.next().filter(|_| missing.next().is_none() && cells + 1 == size.cells())?;
    Some(Cause::TileMissing { missing: Tile(tile, alphabet), cells, size: size.into() })
}
