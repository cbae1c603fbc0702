//! Finds a raw board's blank and size, or says why it is no board.

use super::{hole::Hole, raw_board::RawBoard, symbol::Symbol};
use crate::{
    Size,
    limits::{MAX_CELLS, MAX_LETTER_CELLS, MAX_PACKED_CELLS},
    puzzle::{Alphabet, Cause, Tile, Tiles},
};

/// How the blank is written.
#[derive(Clone, Copy)]
enum Blank {
    /// As a blank, if at all.
    AsItself,
    /// By leaving its place empty.
    Hole(Hole),
    /// As the number of cells, or a letter that is no tile, in this cell.
    SpareTile(usize),
}

impl RawBoard {
    /// The tiles, which must fit `size` if there is one.
    pub fn tiles(&self, size: Option<Size>) -> Result<Tiles, Cause> {
        // A 5x5 board of letters needs `x` as a tile. It has a cell fewer if its blank is left empty.
        if self.cells >= MAX_LETTER_CELLS - 1 && !self.has_numbers() {
            let tiles = self.with_x_as_tile().tiles_as_written(size);
            let is_5x5 = tiles.is_ok_and(|tiles| tiles.count() == MAX_LETTER_CELLS);
            if is_5x5 || self.cells == MAX_LETTER_CELLS {
                return tiles;
            }
        }
        self.tiles_as_written(size)
    }

    fn tiles_as_written(&self, size: Option<Size>) -> Result<Tiles, Cause> {
        if let Some(cause) = self.fault.or_else(|| self.fault_of_blanks()) {
            return Err(cause);
        }
        let Some(hole) = Hole::find(self) else {
            return self.tiles_with(self.written_blank(), size);
        };
        let with_hole = self.tiles_with(Blank::Hole(hole), size);
        let row = self.rows()[hole.row];
        let is_surely_the_blank = row.inner_gaps == 1 || (row.has_dash && size.is_none());
        if is_surely_the_blank || has_size(&with_hole) {
            return with_hole;
        }
        // A delimiter after the last of nine tiles does not make a tenth.
        let without_hole = self.tiles_with(self.written_blank(), size);
        if has_size(&without_hole) { without_hole } else { with_hole }
    }

    /// Whether it is a whole board, in this size or else in one that it shows.
    pub fn is_board(&self, size: Option<Size>) -> bool {
        has_size(&self.tiles(size))
    }

    /// Explains a board that seems to have several blanks, where there is a likelier cause.
    fn fault_of_blanks(&self) -> Option<Cause> {
        let blanks = self.values().filter(|&value| value == 0).count();
        if blanks < 2 {
            return None;
        }
        if let Some(found) = self.spelling.unusual_blank {
            return Some(Cause::unexpected(found));
        }
        let counts_from_zero = blanks == 2
            && self.symbols().contains(&Symbol::Number(0))
            && self
                .symbols()
                .iter()
                .any(|symbol| matches!(symbol, Symbol::Blank | Symbol::LetterX(_)))
            && !self.has_tile(self.cells - 1);
        counts_from_zero.then_some(Cause::TilesFromZero)
    }

    /// The blank of a board with no hole.
    fn written_blank(&self) -> Blank {
        if self.has_blank() || self.symbols().contains(&Symbol::AnyTile) {
            return Blank::AsItself;
        }
        let letters = self.symbols().iter().filter(|symbol| symbol.is_letter()).count();
        for (cell, value) in self.values().enumerate() {
            let is_spare = if self.symbols()[cell].is_letter() {
                let is_also_a_number = self.symbols().contains(&Symbol::Number(value as u16));
                value as usize >= self.cells || (letters == 1 && is_also_a_number)
            } else {
                value as usize == self.cells
            };
            if is_spare {
                return Blank::SpareTile(cell);
            }
        }
        Blank::AsItself
    }

    /// The cells as numbers, with 0 for the blank.
    fn values_with(&self, blank: Blank) -> impl Iterator<Item = u32> + Clone {
        let (before_blank, after_blank) = match blank {
            Blank::AsItself => (self.cells, self.cells),
            Blank::SpareTile(cell) => (cell, cell + 1),
            Blank::Hole(hole) => {
                let above: usize = self.rows()[..hole.row].iter().map(|row| row.width).sum();
                (above + hole.column, above + hole.column)
            }
        };
        let zero = if matches!(blank, Blank::AsItself) { None } else { Some(0) };
        self.values().take(before_blank).chain(zero).chain(self.values().skip(after_blank))
    }

    /// A letter that only stands for the blank does not make a board of letters.
    fn alphabet_with(&self, blank: Blank) -> Alphabet {
        let letters = self.symbols().iter().filter(|symbol| symbol.is_letter()).count();
        match blank {
            Blank::SpareTile(cell) if letters == 1 && self.symbols()[cell].is_letter() => {
                Alphabet::Numbers
            }
            _ => self.alphabet(),
        }
    }

    fn tiles_with(&self, blank: Blank, size: Option<Size>) -> Result<Tiles, Cause> {
        let cells = self.cells + usize::from(matches!(blank, Blank::Hole(_)));
        let shape = self.shape(blank)?;
        if cells > MAX_CELLS {
            return Err(Cause::TooManyCells { cells });
        }
        let values = self.values_with(blank);
        let alphabet = self.alphabet_with(blank);
        let tiles = Tiles::new(values.clone(), shape.or(size), alphabet, self.tile_set);

        // The tiles from 1 to 8 are either eight cells with 8 as the blank, or nine that lack theirs.
        let may_lack_blank = match blank {
            Blank::SpareTile(cell) => {
                tiles.is_ok() && self.values().nth(cell) == Some(cells as u32)
            }
            _ => false,
        };
        let is_one_short = match size {
            Some(size) => size.cells() == cells + 1,
            None => Size::usual(cells + 1).is_ok(),
        };
        if shape.is_none() && may_lack_blank && is_one_short {
            let is_number = self.spelling.is_unseparated && self.has_numbers();
            return Err(Cause::NoBlank { cells, is_number });
        }

        match (shape, size) {
            (Some(found), Some(expected)) if found != expected => {
                return Err(Cause::SizesDisagree {
                    found: found.into(),
                    expected: expected.into(),
                });
            }
            (None, Some(size)) if size.cells() != cells => {
                return Err(miscount(values, alphabet, size));
            }
            _ => {}
        }
        if cells > self.most_cells(alphabet, blank) {
            return Err(Cause::NotNumbers { cells });
        }
        if size.is_none()
            && may_lack_blank
            && self.spelling.has_spare_character
            && (is_one_short || needs_size(cells + 1))
        {
            return Err(Cause::SpareCharacter { cells });
        }
        if shape.or(size).is_some() {
            return tiles;
        }
        if tiles.is_err()
            && Size::usual(cells).is_err()
            && let Ok(larger) = Size::usual(cells + 1)
            && let cause @ Cause::TileMissing { .. } = miscount(values, alphabet, larger)
        {
            return Err(cause);
        }
        if needs_size(cells) {
            return tiles.map_err(|_| Cause::Miscounted { cells });
        }
        Size::usual(cells)?;
        tiles
    }

    /// The most cells that a board can have when it is written in this way.
    fn most_cells(&self, alphabet: Alphabet, blank: Blank) -> usize {
        match alphabet {
            Alphabet::UpperLetters | Alphabet::LowerLetters => {
                // The first rows of a 5x5 board must not pass for a board whose last letter is the blank.
                let is_part_of_5x5 =
                    matches!(blank, Blank::SpareTile(_)) && self.cells < MAX_LETTER_CELLS;
                if is_part_of_5x5 { MAX_PACKED_CELLS } else { MAX_LETTER_CELLS }
            }
            Alphabet::Numbers | Alphabet::NumbersFromZero if !self.spelling.is_unseparated => {
                MAX_CELLS
            }
            _ => MAX_PACKED_CELLS,
        }
    }

    /// The size that the rows show, if there are several.
    fn shape(&self, blank: Blank) -> Result<Option<Size>, Cause> {
        if self.height < 2 {
            return Ok(None);
        }
        let width = |row: usize| {
            let has_hole = matches!(blank, Blank::Hole(hole) if hole.row == row);
            self.rows()[row].width + usize::from(has_hole)
        };
        let are_all_rows_kept = self.height == self.rows().len();
        if are_all_rows_kept && let Some(odd) = (1..self.height).find(|&row| width(row) != width(0))
        {
            return Err(Cause::Ragged { first: width(0), row: odd + 1, cells: width(odd) });
        }
        Ok(Some(Size::new(self.height, width(0))?))
    }
}

fn has_size(tiles: &Result<Tiles, Cause>) -> bool {
    tiles.as_ref().is_ok_and(|tiles| tiles.size().is_ok())
}

/// Whether this many cells make a board only in sizes that are not assumed, as 8 and 12 do.
fn needs_size(cells: usize) -> bool {
    Size::usual(cells).is_err_and(|error| error.remedy().is_some())
}

/// Why a flat list does not fill a size. If it lacks just one tile, that is named.
fn miscount(values: impl Iterator<Item = u32> + Clone, alphabet: Alphabet, size: Size) -> Cause {
    let cells = values.clone().count();
    let is_missing = |&tile: &u32| values.clone().all(|value| value != tile);
    let mut missing = (0..size.cells() as u32).filter(is_missing);
    match (missing.next(), missing.next()) {
        (Some(tile), None) if cells + 1 == size.cells() => {
            Cause::TileMissing { missing: Tile(tile, alphabet), cells, size: size.into() }
        }
        _ => Cause::CellCount { cells, size: size.into() },
    }
}
