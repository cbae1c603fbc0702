//! Checks that a draft is a board, and says why if it is not.

use super::draft::{Draft, Symbol};
use crate::{Alphabet, Board, InputError, Size, error::Cause, limits::MAX_CELLS, raw};

/// A checked list of tiles, whose size may not be known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles {
    cells: u64,
    count: usize,
    shape: Option<Size>,
    alphabet: Alphabet,
}

impl Tiles {
    /// The board, in the size that was shown or else the usual one for this many cells.
    pub fn board(self) -> Result<Board, InputError> {
        self.board_of(self.shape.map_or_else(|| Size::usual(self.count), Ok)?)
    }

    /// The board in this size.
    pub fn board_of(self, size: Size) -> Result<Board, InputError> {
        match self.shape {
            Some(found) if found != size => {
                Err(Cause::SizesDisagree { found, expected: size }.into())
            }
            _ if self.count != size.cells() => {
                Err(Cause::CellCount { cells: self.count, size }.into())
            }
            _ => Ok(raw::board(size, self.cells, self.alphabet)),
        }
    }

    /// The number of cells.
    pub fn count(self) -> usize {
        self.count
    }

    /// The size, if rows or the caller showed one.
    pub fn shape(self) -> Option<Size> {
        self.shape
    }
}

impl From<Board> for Tiles {
    fn from(board: Board) -> Self {
        Self {
            cells: board.cells,
            count: board.size().cells(),
            shape: Some(board.size()),
            alphabet: Alphabet::Numbers,
        }
    }
}

impl Draft {
    /// The tiles, which must fit `size` if there is one.
    pub(super) fn tiles(&self, size: Option<Size>) -> Result<Tiles, Cause> {
        if let Some(cause) = self.fault {
            return Err(cause);
        }
        let Some(gap) = self.gap_for_blank() else { return self.read(None, size) };
        let with_gap = self.read(Some(gap), size);
        // A delimiter after the last of nine tiles does not make a tenth.
        let is_sized = |tiles: &Tiles| tiles.board().is_ok();
        with_gap
            .ok()
            .filter(is_sized)
            .or(self.read(None, size).ok().filter(is_sized))
            .map_or(with_gap, Ok)
    }

    /// The row and the cell of the one gap that can be the blank, if there is no other blank.
    fn gap_for_blank(&self) -> Option<(usize, usize)> {
        let rows = self.rows();
        let (at, row) = rows.iter().enumerate().min_by_key(|(_, row)| row.width)?;
        let margin = rows
            .iter()
            .filter(|other| other.width > row.width)
            .map(|other| other.leading_gaps)
            .min();
        let column = match (row.inner_gaps, margin) {
            _ if self.has_blank() || (rows.len() > 1 && margin.is_none()) => return None,
            (1, _) => row.inner_gap_at,
            (0, Some(margin)) if row.leading_gaps > margin => 0,
            (0, None) if row.leading_gaps > 0 && !row.trailing_gap => 0,
            (0, _) if row.trailing_gap && row.leading_gaps == margin.unwrap_or(0) => row.width,
            _ => return None,
        };
        Some((at, rows[..at].iter().map(|row| row.width).sum::<usize>() + column))
    }

    fn read(&self, gap: Option<(usize, usize)>, size: Option<Size>) -> Result<Tiles, Cause> {
        let count = self.cells + usize::from(gap.is_some());
        let alphabet = self.alphabet();
        let written = self.symbols().iter().map(|&symbol| match symbol {
            Symbol::Number(tile) => tile,
            Symbol::Letter(letter) => alphabet.tile(letter).unwrap_or(u32::MAX),
            Symbol::Blank | Symbol::Gap => 0,
        });
        let cut = gap.map_or(count, |(_, cell)| cell);
        let values = written.clone().take(cut).chain(gap.map(|_| 0)).chain(written.skip(cut));
        let has_blank = self.has_blank() || gap.is_some();
        let values =
            values.map(move |tile| if !has_blank && tile as usize == count { 0 } else { tile });
        let is_permutation = count <= MAX_CELLS
            && values.clone().fold(0_u32, |seen, tile| seen | 1 << tile.min(31))
                == (1 << count) - 1;

        let shape = self.shape(gap.map(|(row, _)| row))?;
        let one_short =
            size.map_or(matches!(count + 1, 4 | 6 | 9 | 16), |size| size.cells() == count + 1);
        match (shape, size) {
            (None, _) if is_permutation && !has_blank && one_short => {
                return Err(Cause::NoBlank {
                    cells: count,
                    packed: self.packed && self.has_numbers(),
                });
            }
            (Some(found), Some(expected)) if found != expected => {
                return Err(Cause::SizesDisagree { found, expected });
            }
            (None, Some(size)) if size.cells() != count => {
                return Err(Cause::CellCount { cells: count, size });
            }
            (None, None) => match Size::usual(count) {
                Err(InputError(Cause::SizeNeeded { .. })) if is_permutation => {}
                Err(InputError(Cause::SizeNeeded { cells })) => {
                    return Err(Cause::Miscounted { cells });
                }
                Err(InputError(cause)) => return Err(cause),
                Ok(_) => {}
            },
            _ => {}
        }
        if !is_permutation {
            return Err(misfit(values, alphabet));
        }
        let cells = values.enumerate().map(|(cell, tile)| u64::from(tile) << (4 * cell)).sum();
        Ok(Tiles { cells, count, shape: shape.or(size), alphabet })
    }

    /// The size that the rows show, counting a blank in `row_with_gap`.
    fn shape(&self, row_with_gap: Option<usize>) -> Result<Option<Size>, Cause> {
        let mut widths = self
            .rows()
            .iter()
            .enumerate()
            .map(|(at, row)| row.width + usize::from(Some(at) == row_with_gap));
        let Some(first) = widths.next().filter(|_| self.height > 1) else { return Ok(None) };
        if let Some((row, cells)) = (2..).zip(widths).find(|&(_, cells)| cells != first) {
            return Err(Cause::Ragged { first, row, cells });
        }
        Size::new(self.height, first).map(Some).map_err(|error| error.0)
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

/// Why up to 16 tiles are not a permutation.
pub(crate) fn misfit(tiles: impl Iterator<Item = u32> + Clone, alphabet: Alphabet) -> Cause {
    let cells = tiles.clone().count();
    let missing = (0..).find(|&wanted| tiles.clone().all(|tile| tile != wanted)).unwrap_or(0);
    let repeated =
        tiles.clone().find(|&tile| tiles.clone().filter(|&other| other == tile).count() > 1);
    match repeated {
        Some(tile) => Cause::Repeated { tile, missing, alphabet },
        None => Cause::OutOfRange { tile: tiles.max().unwrap_or(0), missing, cells, alphabet },
    }
}
