//! The rules for a line such as `3` or `3 4`, which may be a size, a count of boards, or cells.

use super::{Grouper, Located};
use crate::{puzzle::Sides, text::raw_board::RawBoard};

/// A side far over the limit is still read as one, so that the error can name the limit.
const LARGEST_STATED_SIDE: u64 = 1000;

/// What such a line turns out to be.
pub(super) enum Meaning {
    /// The size of the grid below it.
    Size(Sides),
    /// The number of boards in the text.
    Count(u64),
    /// A board, or the top row of one.
    Cells,
    /// `2,` above `1,3` could be any of those.
    Ambiguous,
}

impl Grouper {
    /// Whether only the next line can show what this one is.
    pub(super) fn may_be_size_or_count(&self, Located { board, depth, .. }: &Located) -> bool {
        if *depth > 0 || self.heading.has_row_label {
            return false;
        }
        if board.spelling.number.is_none() {
            return board.spelling.sides.is_some()
                && self.heading.sides.is_none()
                && !self.is_in_lines(0);
        }
        let digits = board.cells;
        if self.is_in_lines(0) {
            // A program that waits for each answer must not be kept waiting by a mistyped board.
            return digits == 1 && self.size.is_none();
        }
        let may_be_side = digits <= 2;
        // No file has a hundred million boards, and eight different digits are hardly a count.
        let is_surely_a_board = digits > 8 || (digits == 8 && !board.has_repeats());
        may_be_side || (self.may_state_count() && !is_surely_a_board && !self.fills_size(board))
    }

    pub(super) fn meaning_of(&self, line: &RawBoard, next: &RawBoard) -> Meaning {
        // Four cells may be a 2x2 board or a row, but more that make a board are one.
        let is_next_a_board = next.cells > 4 && next.is_board(self.size);
        let is_next_a_row_of =
            |width| next.is_row_of(width) && !is_next_a_board && !self.fills_size(next);

        let Some(number) = line.spelling.number else {
            let Some(sides @ Sides(rows, columns)) = line.spelling.sides else {
                return Meaning::Cells;
            };
            // No row has a tile twice, as `3 3` does.
            let may_be_top_row =
                rows != columns && (next.is_row_of(line.cells) || line.top_row().fits(next.cells));
            let is_size = is_next_a_row_of(columns) && !may_be_top_row;
            return if is_size { Meaning::Size(sides) } else { Meaning::Cells };
        };

        if is_tile_beside_empty_blank(line, next) {
            // A spreadsheet pads a side or a count with empty cells, but only on its right.
            let may_be_padded = line.top_row().leading_gaps == 0;
            let is_ambiguous = may_be_padded && (number == 2 || self.may_state_count());
            return if is_ambiguous { Meaning::Ambiguous } else { Meaning::Cells };
        }
        if (2..=LARGEST_STATED_SIDE).contains(&number) && is_next_a_row_of(number as usize) {
            return Meaning::Size(Sides(number as usize, number as usize));
        }
        let has_next_a_hole = next.cells > 1
            && next.is_row_of(line.cells - 1)
            && !next.spelling.is_unseparated
            && !is_next_a_board;
        let is_next_as_wide =
            next.cells == line.cells || next.is_row_of(line.cells) || has_next_a_hole;
        if self.may_state_count() && (line.cells == 1 || !is_next_as_wide) {
            return Meaning::Count(number);
        }
        Meaning::Cells
    }

    fn may_state_count(&self) -> bool {
        self.boards == 0 && self.stated_count.is_none()
    }
}

/// Whether the two lines could be the top of a grid that is two wide, as `,2` and `1,3` could.
fn is_tile_beside_empty_blank(line: &RawBoard, next: &RawBoard) -> bool {
    let is_next_two_tiles = next.is_row_of(2) && !next.top_row().has_gap() && !next.has_blank();
    line.cells == 1 && line.top_row().has_gap() && is_next_two_tiles && line.shared_with(next) == 0
}
