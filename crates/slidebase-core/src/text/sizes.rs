//! Sizes and counts: those in a label, and those on a line such as `3` or `3 4`, which may also be cells.

use alloc::vec::Vec;

use super::{cells::Cells, chars::alphanumeric_words, symbol::Symbol};
use crate::{
    InputError, Size,
    limits::MAX_SIDE,
    puzzle::{Cause, Sides},
};

/// A number of more digits is no count: no file has ten million boards and says so.
const MOST_COUNT_DIGITS: usize = 7;
const MOST_SIDE_DIGITS: usize = 2;

/// What a short line turns out to be.
pub enum Meaning {
    /// The size of the board below it.
    Size(Sides),
    /// The number of boards in the text, or perhaps the side of the only one.
    Count { boards: u64, may_be_side: bool },
    /// A board, or the top row of one.
    Cells,
    /// `2,` above `1,3` could be any of those.
    Ambiguous,
}

/// Whether only the next line can show what this one is. A count can only come first.
pub fn is_doubtful(line: &Cells, is_first: bool) -> bool {
    let most_digits = if is_first { MOST_COUNT_DIGITS } else { MOST_SIDE_DIGITS };
    (number(line).is_some() && line.len() <= most_digits) || sides(line).is_some()
}

/// What a doubtful line is, given the cells of the next.
pub fn meaning(line: &Cells, next: &Cells, is_first: bool) -> Meaning {
    // Four cells may be a 2x2 board or a row, but more that make a board are one.
    let is_next_a_board = next.height() > 1 || (next.len() > 4 && next.is_sound());
    let is_above_row_of = |width| next.is_row_of(width) && !is_next_a_board;
    if let Some(size @ Sides(rows, columns)) = sides(line) {
        // No row has a tile twice, as `3 3` does.
        let may_be_top_row = rows != columns && line.is_row_of(next.len());
        let is_written_as_size = line.text.contains(['x', 'X']) && line.is_unseparated;
        let fits = is_written_as_size
            || is_above_row_of(columns)
            || next.len() == rows * columns
            || is_next_a_board;
        return if fits && !may_be_top_row { Meaning::Size(size) } else { Meaning::Cells };
    }
    let Some(number) = number(line) else { return Meaning::Cells };
    if is_tile_beside_empty_blank(line, next) {
        // A spreadsheet pads a side or a count with empty cells, but only on its right.
        let may_be_padded = !line.rows[0].starts_with_gap() && (number == 2 || is_first);
        return if may_be_padded { Meaning::Ambiguous } else { Meaning::Cells };
    }
    if is_row_above(line, next) {
        return Meaning::Cells;
    }
    let side = number as usize;
    let may_be_side = side.checked_mul(side) == Some(next.len()) && side > 1;
    if (side > 1 && is_above_row_of(side)) || (may_be_side && !is_first) {
        return Meaning::Size(Sides(side, side));
    }
    if is_first { Meaning::Count { boards: number, may_be_side } } else { Meaning::Cells }
}

/// Whether two lines could be the top of a grid that is two wide, as `,2` and `1,3` could.
fn is_tile_beside_empty_blank(line: &Cells, next: &Cells) -> bool {
    let is_next_two_tiles = next.len() == 2 && !next.is_row_of(3) && !next.has_blank();
    line.len() == 1 && line.is_row_of(2) && is_next_two_tiles && line.count_new(next) == 1
}

/// Whether some digits are about as many as the cells below them, and so are cells too.
fn is_row_above(digits: &Cells, next: &Cells) -> bool {
    let difference = digits.len().abs_diff(next.len());
    let may_have_slip =
        digits.len() > MOST_SIDE_DIGITS && digits.count_repeats() <= 1 && !next.is_sound();
    let is_spelt_alike = next.is_unseparated || next.len() < digits.len();
    digits.len() > 1
        && ((difference == 0 && next.is_unseparated)
            || (difference == 1 && may_have_slip && is_spelt_alike))
}

/// The value of a line that is one number.
pub fn number(line: &Cells) -> Option<u64> {
    if line.height() != 1 || (line.len() > 1 && !line.is_unseparated) {
        return None;
    }
    line.symbols().try_fold(0_u64, |number, symbol| match symbol {
        Symbol::Number(digit) => number.checked_mul(10)?.checked_add(digit.into()),
        _ => None,
    })
}

/// The rows and columns of a line such as `3 4` or `3x4`.
fn sides(line: &Cells) -> Option<Sides> {
    if line.height() != 1 || line.len() > "16x16".len() {
        return None;
    }
    let has_x = line.text.contains(['x', 'X']);
    let words = line.text.split(|c| " \t,;\"xX".contains(c)).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|side| (2..=MAX_SIDE).contains(side));
    match words.map(side).collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] if has_x || line.len() == 2 => Some(Sides(rows, columns)),
        _ => None,
    }
}

/// The size that a label or a title gives.
#[derive(Clone, Copy)]
pub enum NamedSize {
    /// As in `int board[3][2]` or `rows=3 cols=2`, where the rows are known.
    Declared(Size),
    /// As in `3x2`, where either side may be the rows.
    EitherWay(Size),
}

impl NamedSize {
    /// The size that a text gives to a board of this many cells.
    pub fn find(text: &str, cells: usize) -> Option<Self> {
        const ROWS: [&str; 4] = ["rows", "nrow", "nrows", "height"];
        const COLUMNS: [&str; 5] = ["columns", "cols", "ncol", "ncols", "width"];
        const SHAPES: [&str; 3] = ["shape", "size", "dims"];
        let fitting =
            |rows, columns| Size::new(rows, columns).ok().filter(|size| size.cells() == cells);
        let dimension = |part: &str| part.split(']').next()?.trim().parse().ok();
        let dimensions: Vec<_> = text.split('[').skip(1).map(dimension).collect();
        if let [.., Some(rows), Some(columns)] = dimensions[..] {
            // Dimensions with another number of cells are those of a list of boards.
            return fitting(rows, columns).map(Self::Declared);
        }
        let words: Vec<_> = alphanumeric_words(text).collect();
        let place_of = |names: &[&str]| {
            words.iter().position(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
        };
        let number_at = |place: Option<usize>, offset: isize| -> Option<usize> {
            words.get(place?.checked_add_signed(offset)?)?.parse().ok()
        };
        // A number follows its name, as in `rows=3`, or leads it, as in `3 rows`.
        let sides = [1, -1].map(|offset| {
            [place_of(&ROWS), place_of(&COLUMNS)].map(|place| number_at(place, offset))
        });
        let from_both = |&[rows, columns]: &[Option<usize>; 2]| fitting(rows?, columns?);
        let from_one = |&sides: &[Option<usize>; 2]| match sides {
            [Some(rows), None] => fitting(rows, cells.checked_div(rows)?),
            [None, Some(columns)] => fitting(cells.checked_div(columns)?, columns),
            _ => None,
        };
        if let Some(size) =
            sides.iter().find_map(from_both).or_else(|| sides.iter().find_map(from_one))
        {
            return Some(Self::Declared(size));
        }
        let listed = || fitting(number_at(place_of(&SHAPES), 1)?, number_at(place_of(&SHAPES), 2)?);
        words.iter().find_map(|word| word.parse().ok()).or_else(listed).map(Self::EitherWay)
    }

    /// The size of a board under this name, which the caller expects to have a size or not.
    pub fn applied(self, is_flat: bool, expected: Option<Size>) -> Result<Option<Size>, Cause> {
        match self {
            Self::Declared(size) => agreed(size, expected),
            Self::EitherWay(size) if size.rows() == size.columns() => agreed(size, expected),
            Self::EitherWay(size) if expected.is_none() && is_flat => {
                Err(Cause::WhichSideFirst(size.into()))
            }
            Self::EitherWay(_) => Ok(expected),
        }
    }
}

/// The size of a flat board of this many cells, by some words that stand near it and may be about others.
pub fn size_in_words(
    words: &str,
    cells: usize,
    expected: Option<Size>,
) -> Result<Option<Size>, InputError> {
    let fits = |&(NamedSize::Declared(size) | NamedSize::EitherWay(size)): &NamedSize| {
        size.cells() == cells
    };
    let named = NamedSize::find(words, cells).filter(fits);
    Ok(named.map_or(Ok(expected), |named| named.applied(true, expected))?)
}

/// A size that the text gives, unless the caller expects another.
pub fn agreed(found: Size, expected: Option<Size>) -> Result<Option<Size>, Cause> {
    match expected {
        Some(expected) if expected != found => {
            Err(Cause::SizesDisagree { found: found.into(), expected: expected.into() })
        }
        _ => Ok(Some(found)),
    }
}
