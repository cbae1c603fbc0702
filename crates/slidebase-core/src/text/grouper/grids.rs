//! The rules for where a grid starts and ends.

use super::{Grouper, Located, Pending};
use crate::{
    limits::{MAX_LETTER_CELLS, MAX_PACKED_CELLS, MAX_SIDE},
    puzzle::{Cause, Sides, TileSet},
    text::{cells, heading::Heading, raw_board::RawBoard},
};

/// A longer line is likelier a flat board, from 3x3 up, than a row.
const WIDEST_USUAL_ROW: usize = 8;

/// The cells of a 2x2 board.
const FEWEST_CELLS: usize = 4;

impl Grouper {
    /// Whether these cells can only be a whole board, right or wrong.
    pub(super) fn stands_alone(&self, board: &RawBoard) -> bool {
        let is_one_word = board.cells == 1 && !board.top_row().has_gap();
        let is_other_content = matches!(
            board.fault,
            Some(Cause::Columns | Cause::Moves | Cause::Object | Cause::LongLine)
        );
        if board.height > 1 || is_one_word || is_other_content || self.fills_size(board) {
            return true;
        }
        if board.cells <= WIDEST_USUAL_ROW || self.heading.sides.is_some() {
            return false;
        }
        if let Some(size) = self.size {
            return board.cells > MAX_SIDE || !board.is_row_of(size.columns());
        }
        board.cells > MAX_SIDE
            || board.spelling.is_unseparated
            || board.fault.is_some()
            || board.has_repeats()
            || board.is_board(None)
    }

    /// The number of rows that a grid must have, if a line above it or the caller has said.
    pub(super) fn known_height(&self, grid: &Located) -> Option<usize> {
        if grid.depth > 0 {
            return None;
        }
        if let Some(Sides(rows, _)) = self.heading.sides {
            return Some(rows);
        }
        let size = self.size?;
        let top = grid.board.top_row();
        let is_as_wide = top.width == size.columns() || top.width + 1 == size.columns();
        is_as_wide.then_some(size.rows())
    }

    /// Whether the cells after a label are the next row of `grid`, and not the top of another.
    pub(super) fn is_next_labelled_row(
        &self,
        grid: &Located,
        label: &Heading,
        row: &Located,
    ) -> bool {
        let has_only_new_tiles = self.tile_set == TileSet::Distinct
            && row.board.is_row_of(grid.board.top_row().width)
            && row.board.shared_with(&grid.board) == 0;
        label.label_line == Some(row.line)
            && (label.has_row_label || has_only_new_tiles)
            && self.is_next_row(grid, row)
    }

    /// The cells of a word such as `pqrst`, if it is the next row of a 5x5 grid of letters.
    pub(super) fn as_row_of_letters(&self, word: &str) -> Option<RawBoard> {
        let Some(Pending::Grid(grid)) = &self.pending else { return None };
        let above = &grid.board;
        let side = MAX_LETTER_CELLS.isqrt();
        if above.has_numbers() || above.top_row().width != side || above.height >= side {
            return None;
        }
        let row = cells::read(word, self.tile_set);
        let is_new = row.with_x_as_tile().shared_with(&above.with_x_as_tile()) == 0;
        (row.fault.is_none() && row.is_row_of(side) && is_new).then_some(row)
    }

    /// Whether `row` is the next row of `grid`.
    pub(super) fn is_next_row(&self, grid: &Located, row: &Located) -> bool {
        let above = &grid.board;
        let below = &row.board;
        let is_height_known = self.known_height(grid).is_some();
        let shared = below.shared_with(above);

        let are_two_flat_boards = above.height == 1
            && above.cells >= FEWEST_CELLS
            && !is_height_known
            && below.tiles(None).is_ok()
            && (shared > 0 || !below.is_row_of(above.cells));
        let is_set_apart =
            row.has_empty_line && !grid.has_empty_line && above.height > 1 && shared > 0;
        if grid.depth != row.depth || are_two_flat_boards || is_set_apart {
            return false;
        }
        let is_unusually_wide = above.top_row().width > WIDEST_USUAL_ROW && !is_height_known;
        if is_unusually_wide || self.stands_alone(below) {
            return !self.fills_size(below) && is_plainly_next_row(above, row);
        }
        if is_height_known || grid.depth > 0 || above.cells < FEWEST_CELLS {
            return true;
        }

        let new_blanks = usize::from(below.has_blank() && !above.has_blank());
        let brings_a_tile = below.cells > shared + new_blanks;
        if above.tiles(None).is_ok() {
            return brings_a_tile;
        }
        if is_grid_of_alike_tiles(above, row) {
            return true;
        }
        // A mistyped grid ends once it has room for its tiles, so that it does not swallow the next.
        let largest = above.values().chain(below.values()).max().unwrap_or(0) as usize;
        let lacks_room = largest + usize::from(above.has_blank()) > above.cells;
        lacks_room && (brings_a_tile || largest < MAX_PACKED_CELLS)
    }
}

/// Whether a grid has more repeats than a slip makes, and this row brings it nearer to a square.
fn is_grid_of_alike_tiles(above: &RawBoard, row: &Located) -> bool {
    let width = above.top_row().width;
    let are_two_flat_boards = above.height == 1 && above.has_blank() && row.board.has_blank();
    above.repeats().count() > 1
        && above.height < width
        && row.board.is_row_of(width)
        && !row.has_empty_line
        && !are_two_flat_boards
        && !row.board.is_board(None)
}

/// Whether a line that could be a board of its own fits so well under a grid that it is a row.
fn is_plainly_next_row(above: &RawBoard, row: &Located) -> bool {
    let below = &row.board;
    let width = above.top_row().width;
    let shared = below.shared_with(above);
    if shared == 0 {
        let has_hole = below.height == 1 && below.cells + 1 == width && !above.has_blank();
        return (below.is_row_of(width) || has_hole) && (width > 2 || !row.has_empty_line);
    }
    // A wide row may have a slip or two, but another board would share most of its tiles.
    width > WIDEST_USUAL_ROW && below.is_row_of(width) && 2 * shared < width
}
