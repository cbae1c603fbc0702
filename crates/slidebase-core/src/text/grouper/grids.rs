//! Where a grid starts and ends.

use super::{Grouper, Held, HeldKind};
use crate::{Size, limits::MAX_SIDE, puzzle::TileSet, text::cells::Cells};

/// A longer line is likelier a flat board, from 3x3 up, than a row.
const WIDEST_USUAL_ROW: usize = 8;

impl Grouper {
    /// The size that the caller gives, or a line just above.
    fn known_size(&self) -> Option<Size> {
        self.stated_size.filter(|_| self.heading.has_size_line).or(self.expected.size)
    }

    pub(super) fn fills_size(&self, cells: &Cells) -> bool {
        self.known_size().is_some_and(|size| cells.is_row_of(size.cells()))
    }

    pub(super) fn is_board(&self, cells: &Cells) -> bool {
        cells.is_board(None, self.expected.tile_set)
    }

    /// The number of rows that a grid must have, if its top row fits a size that is known.
    pub(super) fn known_height(&self, grid: &Cells) -> Option<usize> {
        let size = self.known_size()?;
        (grid.width() == size.columns() || grid.width() + 1 == size.columns())
            .then_some(size.rows())
    }

    /// Whether these cells can only be a whole board, right or wrong.
    pub(super) fn stands_alone(&self, cells: &Cells) -> bool {
        if cells.height() > 1 || cells.len() > MAX_SIDE || self.fills_size(cells) {
            return true;
        }
        if cells.len() <= WIDEST_USUAL_ROW {
            return cells.len() == 1 && !cells.is_row_of(2);
        }
        if self.known_size().is_some() {
            return self.known_height(cells).is_none();
        }
        cells.is_unseparated || cells.count_repeats() > 0 || !lacks_room(cells)
    }

    /// Whether a line is the next row of what is held.
    pub(super) fn is_next_row(&self, held: &Held, row: &Cells, has_label: bool) -> bool {
        let grid = &held.cells;
        if held.kind == HeldKind::Word {
            return !has_label && is_row_of_letters(grid, row);
        }
        if row.height() > 1 || row.len() > MAX_SIDE {
            return false;
        }
        let new_tiles = row.count_new(grid);
        let is_as_wide = row.is_row_of(grid.width());
        if self.stands_alone(row) {
            // One row of a wide grid may be a board by chance.
            return new_tiles == row.len()
                && row.len().abs_diff(grid.width()) <= 1
                && !self.fills_size(row);
        }
        if self.known_height(grid).is_some() {
            let may_repeat =
                self.expected.tile_set == TileSet::WithIdentical || !self.is_after_empty_line;
            return may_repeat || new_tiles == row.len();
        }
        if grid.is_sound() {
            return new_tiles > 0 && !(grid.height() == 1 && row.is_sound());
        }
        // A grid with a slip or with identical tiles goes on until it is square.
        let fills_square = grid.height() < grid.width()
            && grid.width() <= WIDEST_USUAL_ROW
            && is_as_wide
            && !row.is_sound();
        2 * new_tiles > row.len() || (fills_square && !self.is_after_empty_line && !has_label)
    }
}

/// Whether some cells have a tile that is too large for a board of only them.
fn lacks_room(cells: &Cells) -> bool {
    let values = cells.values(TileSet::Distinct);
    values.iter().any(|&value| value != u32::MAX && value as usize > values.len())
}

/// Whether two lines, of which one could be a word, are the rows of a grid.
pub(super) fn is_row_of_letters(grid: &Cells, row: &Cells) -> bool {
    // A word in one case that is a letter off is likelier a slip, below two rows or if it has a digit.
    let is_one_case =
        !(row.text.contains(char::is_lowercase) && row.text.contains(char::is_uppercase));
    let is_begun = grid.height() > 1 || grid.text.contains(char::is_numeric);
    let has_slip = is_begun && is_one_case && row.len().abs_diff(grid.width()) == 1;
    let are_alike =
        grid.is_unseparated && row.is_unseparated && (row.is_row_of(grid.width()) || has_slip);
    are_alike && row.len() <= WIDEST_USUAL_ROW && row.count_new(grid) + 1 >= row.len()
}
