//! What the text above and beside a board says of it: its label and its size.

use super::{
    chars::{alphanumeric_words, plain},
    diagnose::{extra_cell, has_board_beside_index, is_side_by_side, is_start_and_goal},
    hole::Hole,
    label::{self, LabelledSize, Role},
    raw_board::RawBoard,
};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Cause, Sides, Tiles},
};

/// All that has come since the last board.
#[derive(Default)]
pub(super) struct Heading {
    /// What a line such as `3` or `3 4` said of the grid below it.
    pub sides: Option<Sides>,
    pub is_after_empty_line: bool,
    pub label_line: Option<u64>,
    pub prose_line: Option<u64>,
    /// Whether the last label is such as `Row 1`.
    pub has_row_label: bool,
    label_role: Role,
    prose_role: Role,
    labelled_size: Option<LabelledSize>,
    /// The last comment or label.
    ignored: Option<IgnoredText>,
}

impl Heading {
    pub fn is_empty(&self) -> bool {
        self.sides.is_none() && self.label_line.is_none() && self.prose_line.is_none()
    }

    pub fn add_label(&mut self, text: &str, line: u64) {
        self.label_line = Some(line);
        self.has_row_label = label::names_a_row(text);
        self.label_role = self.label_role.max(Role::of(text));
        self.labelled_size = LabelledSize::find(text).or(self.labelled_size);
        self.ignored = Some(IgnoredText::of(text));
    }

    pub fn add_prose(&mut self, text: &str, line: u64) {
        self.prose_line = Some(line);
        self.prose_role = Role::of(text);
    }

    pub fn add_comment(&mut self, text: &str) {
        self.ignored = Some(IgnoredText::of(text));
    }

    /// The role of the board under this heading. A line of words labels only a grid.
    pub fn role(&self, is_grid: bool) -> Role {
        if is_grid { self.label_role.max(self.prose_role) } else { self.label_role }
    }

    /// The line of a label or of words that still wait for their board.
    pub fn waiting_line(&self) -> Option<u64> {
        self.label_line.or(self.prose_line)
    }

    /// The error for a text with no board, if its comment would be one: `#12345678`.
    pub fn board_in_comment(&self) -> Option<Cause> {
        self.ignored.as_ref()?.completes(Tally::default())
    }

    /// The tiles of the board under this heading, which has `earlier` boards before it.
    pub fn tiles(
        &self,
        board: &RawBoard,
        size: Option<Size>,
        earlier: u64,
    ) -> Result<Tiles, Cause> {
        if let Some(cause) = self.lost_tiles(board, size) {
            return Err(cause);
        }
        if self.has_row_label && size.is_none() && is_top_of_square(board) {
            return Err(Cause::RowsMissing);
        }
        match board.tiles(self.size_of(board, size)?) {
            Ok(tiles) => {
                // Under names, an index that happens to be the next tile is likelier than a size left out.
                let is_under_names = self.prose_line.is_some();
                if is_under_names && tiles.grid().is_err() && has_board_beside_index(board, size) {
                    return Err(Cause::Columns);
                }
                Ok(tiles)
            }
            Err(cause) => Err(self.likelier_cause(board, size, earlier).unwrap_or(cause)),
        }
    }

    /// Why cells are no board, where there is a likelier cause than a slip among them.
    fn likelier_cause(&self, board: &RawBoard, size: Option<Size>, earlier: u64) -> Option<Cause> {
        let cells = board.cells;
        // The largest board may have an index before it and a score after it.
        let is_sound_row = board.height == 1 && board.fault.is_none() && cells <= MAX_CELLS + 2;
        if is_sound_row && is_start_and_goal(board, size) {
            return Some(Cause::StartAndGoal);
        }
        if is_side_by_side(board) || self.announces_two_grids(board) {
            return Some(Cause::SideBySide);
        }
        if !is_sound_row {
            return None;
        }
        // The top row of a solved 9x9 or 16x16 grid is a board, and this may be the row below it.
        let is_second_row = matches!(cells, 9 | 16) && earlier == 1 && size.is_none();
        if is_second_row && board.values().all(|tile| tile == 0 || tile as usize > cells) {
            return Some(Cause::RowOfLarger { cells });
        }
        if !has_board_beside_index(board, size) {
            return None;
        }
        let is_under_names = self.prose_line.is_some();
        Some(if is_under_names { Cause::Columns } else { extra_cell(board) })
    }

    /// Whether the words above name a start and a goal, and the rows are wide enough for both.
    fn announces_two_grids(&self, board: &RawBoard) -> bool {
        const TWO_ROWS_OF_THREE: usize = 6;
        let names_both = self.prose_line.is_some() && self.prose_role == Role::Plain;
        let may_be_flat_board = board.height == 1 && matches!(board.cells, 9 | 16 | 25);
        names_both && board.top_row().width >= TWO_ROWS_OF_THREE && !may_be_flat_board
    }

    /// The error for a board with no blank whose other tiles are in its comment or label: `123456#78`.
    fn lost_tiles(&self, board: &RawBoard, size: Option<Size>) -> Option<Cause> {
        let ignored = self.ignored.as_ref()?;
        let has_blank = board.has_blank() || board.rows().iter().any(|row| row.inner_gaps > 0);
        let is_whole = size.is_some_and(|size| size.cells() == board.cells);
        if has_blank || is_whole || board.fault.is_some() {
            return None;
        }
        ignored.completes(Tally::of(board.values()))
    }

    /// The size that the caller or the label gives.
    fn size_of(&self, board: &RawBoard, expected: Option<Size>) -> Result<Option<Size>, Cause> {
        let labelled = match self.labelled_size {
            // Dimensions with another number of cells are those of a list of boards.
            Some(LabelledSize::Declared(Sides(rows, columns))) => {
                Size::new(rows, columns).ok().filter(|size| size.cells() == board.cells)
            }
            Some(LabelledSize::EitherWay(size)) if size.rows() == size.columns() => Some(size),
            Some(LabelledSize::EitherWay(size)) if expected.is_none() && board.height == 1 => {
                return Err(Cause::WhichSideFirst(size.into()));
            }
            _ => None,
        };
        match (labelled, expected) {
            (Some(found), Some(expected)) if found != expected => {
                Err(Cause::SizesDisagree { found: found.into(), expected: expected.into() })
            }
            _ => Ok(expected.or(labelled)),
        }
    }
}

/// Whether some rows lack a blank and are too few for a square. `Row 1: 1 2 3 4` is the top of a
/// 4x4 board, and no 2x2 with 4 as its blank.
fn is_top_of_square(board: &RawBoard) -> bool {
    let width = board.top_row().width;
    let is_flat_board = board.height == 1 && width != 4;
    board.height < width && !is_flat_board && !board.has_blank() && Hole::find(board).is_none()
}

/// A comment or a label, remembered in case its sign was meant as the blank and its text as tiles.
struct IgnoredText {
    /// The `#`, `/` or `:` that set it apart.
    sign: char,
    /// Its tiles when read as numbers, as hex digits and as letters.
    readings: [Tally; 3],
}

impl IgnoredText {
    fn of(text: &str) -> Self {
        let numbers = alphanumeric_words(text).map(|word| word.parse().unwrap_or(0));
        let digits = plain(text).filter_map(|c| c.to_digit(36));
        let letters = digits.clone().map(|digit| digit.saturating_sub(9));
        Self {
            sign: plain(text).next().filter(|&c| c == '#' || c == '/').unwrap_or(':'),
            readings: [Tally::of(numbers), Tally::of(digits), Tally::of(letters)],
        }
    }

    /// The error to give if this and the other tiles together could be the tiles from 1 up.
    fn completes(&self, others: Tally) -> Option<Cause> {
        const FEWEST_TILES: u64 = 3;
        let is_complete = |own: &Tally| {
            let count = own.count + others.count;
            count >= FEWEST_TILES && own.sum + others.sum == count * (count + 1) / 2
        };
        self.readings.iter().any(is_complete).then_some(Cause::ReservedBlank { found: self.sign })
    }
}

/// How many numbers there are, and their sum.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    sum: u64,
}

impl Tally {
    fn of(numbers: impl Iterator<Item = u32>) -> Self {
        let mut tally = Self::default();
        for number in numbers {
            tally.count += 1;
            tally.sum += u64::from(number);
        }
        tally
    }
}
