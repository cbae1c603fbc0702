//! Finds a draft's blank and size, or says why it is no board.

use super::draft::{Draft, Symbol};
use crate::{
    Size,
    limits::{MAX_CELLS, MAX_PACKED_CELLS},
    puzzle::{Alphabet, Cause, Tile, TileSet, Tiles, WILD},
};

/// A blank that was not written as a cell.
#[derive(Clone, Copy)]
struct Hole {
    row: usize,
    column: usize,
}

impl Draft {
    /// The tiles, which must fit `size` if there is one.
    pub(super) fn tiles(&self, size: Option<Size>) -> Result<Tiles, Cause> {
        self.fault.map_or(Ok(()), Err)?;
        let blanks = self.symbols().iter().filter(|symbol| symbol.is_blank());
        let has = |symbol| self.symbols().contains(&symbol);
        match (blanks.count(), self.looks.mark) {
            (2.., Some(found)) => return Err(Cause::Unexpected { found }),
            (2, _)
                if has(Symbol::Number(0))
                    && has(Symbol::Blank)
                    && !self.has_tile(self.cells - 1) =>
            {
                return Err(Cause::TilesFromZero);
            }
            _ => {}
        }
        let Some(hole) = self.gap().or_else(|| self.space()) else { return self.read(None, size) };
        let (with_hole, row) = (self.read(Some(hole), size), self.rows()[hole.row]);
        if row.inner_gaps == 1 || (row.has_dash && size.is_none()) {
            return with_hole;
        }
        // A delimiter after the last of nine tiles does not make a tenth.
        let is_sized = |tiles: &Tiles| tiles.grid().is_ok();
        let sized = with_hole.ok().filter(is_sized).or_else(|| self.read(None, size).ok());
        sized.filter(is_sized).map_or(with_hole, Ok)
    }

    fn has_tile(&self, tile: usize) -> bool {
        self.values().any(|value| value as usize == tile)
    }

    /// The one gap that can be the blank.
    fn gap(&self) -> Option<Hole> {
        let rows = self.rows();
        let (at, row) = rows.iter().enumerate().min_by_key(|(_, row)| row.width)?;
        let wider = rows.iter().filter(|other| other.width > row.width);
        let margin = wider.map(|other| other.leading_gaps).min();
        // Beside an empty cell, a 0 at either end may be an index or a score.
        let ends = [self.symbols().first(), self.symbols().last()];
        let may_be_index =
            self.height == 1 && !row.has_dash && ends.contains(&Some(&Symbol::Number(0)));
        let column = match (row.inner_gaps, margin) {
            (1, _) if may_be_index => row.inner_gap_at,
            _ if self.has_blank() || (rows.len() > 1 && margin.is_none()) => return None,
            (1, _) => row.inner_gap_at,
            (0, Some(margin)) if row.leading_gaps > margin => 0,
            (0, None) if row.leading_gaps > 0 && !row.trailing_gap => 0,
            (0, _) if row.trailing_gap && row.leading_gaps == margin.unwrap_or(0) => row.width,
            _ => return None,
        };
        Some(Hole { row: at, column })
    }

    /// The one cell that is missing from columns that line up, on their left or their right.
    fn space(&self) -> Option<Hole> {
        let rows = self.rows();
        let (at, short) = rows.iter().enumerate().min_by_key(|(_, row)| row.width)?;
        let hole_by = |edge: usize| {
            let mut others = (0..rows.len()).filter(|&row| row != at).map(|row| rows[row].columns);
            let (full, own) = (others.next()??[edge], short.columns?[edge]);
            let lines_up = others.all(|other| other.is_some_and(|other| other[edge] == full));
            let missing = Some(full ^ own).filter(|bit| bit.is_power_of_two() && bit & own == 0)?;
            lines_up.then(|| (own & (missing - 1)).count_ones() as usize)
        };
        let column = match (hole_by(0), hole_by(1)) {
            (Some(left), Some(right)) if left != right => None,
            (left, right) => left.or(right),
        }?;
        // A spreadsheet turns the row `045` into `45`.
        let may_lack_zero = self.looks.is_packed && column == short.width;
        (!self.has_blank() && !may_lack_zero).then_some(Hole { row: at, column })
    }

    /// The cells as numbers, with 0 for what is written as the blank.
    pub(super) fn values(&self) -> impl Iterator<Item = u32> + Clone {
        let alphabet = self.alphabet();
        self.symbols().iter().map(move |&symbol| match symbol {
            Symbol::Number(tile) => tile.into(),
            Symbol::Letter(letter) => alphabet.tile(letter).unwrap_or(u32::MAX),
            Symbol::Blank | Symbol::Query => 0,
        })
    }

    /// Where nothing is written as the blank, the cell that can stand for it: the one that holds
    /// the number of cells, or a letter that is no tile.
    fn stand_in(&self) -> Option<usize> {
        let letters = self.symbols().iter().filter(|it| matches!(it, Symbol::Letter(_))).count();
        let is_spare = |(at, value): &(usize, u32)| match self.symbols()[*at] {
            Symbol::Letter(_) => {
                let as_number = Symbol::Number(*value as u16);
                *value as usize >= self.cells
                    || (letters == 1 && self.symbols().contains(&as_number))
            }
            _ => *value as usize == self.cells,
        };
        self.values().enumerate().find(is_spare).map(|(at, _)| at)
    }

    fn read(&self, hole: Option<Hole>, size: Option<Size>) -> Result<Tiles, Cause> {
        let cells = self.cells + usize::from(hole.is_some());
        let shape = self.shape(hole)?;
        if cells > MAX_CELLS {
            return Err(Cause::TooManyCells { cells });
        }
        let is_blank_written = self.has_blank()
            || hole.is_some()
            || (self.tile_set == TileSet::Goal && self.has_tile(WILD.into()));
        let stand_in = self.stand_in().filter(|_| !is_blank_written);
        let before =
            |hole: Hole| self.rows()[..hole.row].iter().map(|row| row.width).sum::<usize>();
        let cut = hole.map_or(cells, |hole| before(hole) + hole.column);
        let written = self.values().enumerate();
        let written = written.map(|(at, tile)| if Some(at) == stand_in { 0 } else { tile });
        let values = written.clone().take(cut).chain(hole.map(|_| 0)).chain(written.skip(cut));

        let is_letter = |&at: &usize| matches!(self.symbols()[at], Symbol::Letter(_));
        let has_letters = (0..self.cells).filter(is_letter).any(|at| Some(at) != stand_in);
        let alphabet = if has_letters { self.alphabet() } else { Alphabet::Numbers };
        let tiles = Tiles::new(values.clone(), shape.or(size), alphabet, self.tile_set);
        let is_counted = stand_in.is_some_and(|at| self.values().nth(at) == Some(cells as u32));
        let one_more = size.map_or(Size::usual(cells + 1).ok(), Some);
        let one_more = one_more.filter(|size| size.cells() == cells + 1);
        let needs_size = |cells| Size::usual(cells).is_err_and(|error| error.remedy().is_some());
        match (shape, size) {
            (None, _) if tiles.is_ok() && is_counted && one_more.is_some() => {
                Err(Cause::NoBlank { cells, packed: self.looks.is_packed && self.has_numbers() })
            }
            (Some(found), Some(expected)) if found != expected => {
                Err(Cause::SizesDisagree { found: found.into(), expected: expected.into() })
            }
            (None, Some(size)) if size.cells() != cells => {
                let mut missing =
                    (0..size.cells() as u32).filter(|&tile| !values.clone().any(|it| it == tile));
                Err(match (missing.next(), missing.next(), size.into()) {
                    (Some(tile), None, size) if one_more.is_some() => {
                        Cause::TileMissing { missing: Tile(tile, alphabet), cells, size }
                    }
                    (.., size) => Cause::CellCount { cells, size },
                })
            }
            _ if cells > MAX_PACKED_CELLS && (has_letters || self.looks.is_packed) => {
                Err(Cause::NotNumbers { cells })
            }
            (_, None)
                if is_counted
                    && tiles.is_ok()
                    && self.looks.has_spare_character
                    && (needs_size(cells + 1) || one_more.is_some()) =>
            {
                Err(Cause::SpareCharacter { cells })
            }
            (None, None) if needs_size(cells) => tiles.map_err(|_| Cause::Miscounted { cells }),
            (None, None) => Size::usual(cells).map_err(|error| error.0).and(tiles),
            _ => tiles,
        }
    }

    /// The size that the rows show.
    fn shape(&self, hole: Option<Hole>) -> Result<Option<Size>, Cause> {
        let width = |at: usize| {
            self.rows()[at].width + usize::from(hole.is_some_and(|hole| hole.row == at))
        };
        if self.height < 2 {
            return Ok(None);
        }
        let size = Size::new(self.height, width(0)).map_err(|error| error.0);
        match (1..self.rows().len()).find(|&at| width(at) != width(0)) {
            Some(at) if self.height == self.rows().len() => {
                Err(Cause::Ragged { first: width(0), row: at + 1, cells: width(at) })
            }
            _ => size.map(Some),
        }
    }

    fn alphabet(&self) -> Alphabet {
        let is_upper = self.symbols().iter().find_map(|&symbol| match symbol {
            Symbol::Letter(letter) => Some(letter.is_ascii_uppercase()),
            _ => None,
        });
        match (is_upper, self.has_numbers()) {
            (None, _) => Alphabet::Numbers,
            (Some(true), false) => Alphabet::UpperLetters,
            (Some(false), false) => Alphabet::LowerLetters,
            (Some(true), true) => Alphabet::UpperHex,
            (Some(false), true) => Alphabet::LowerHex,
        }
    }
}
