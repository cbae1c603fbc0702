//! Decides which pieces are boards, and which are the rows of one.

use alloc::{string::String, vec::Vec};
use core::mem;

use super::{
    cells::Cells,
    label::{Role, names_a_start, names_only_a_goal},
    scanner::{Found, Piece},
    sizes::{self, Meaning, NamedSize},
    symbol::Symbol,
    unchecked::Unchecked,
};
use crate::{
    Goal, InputError, Size,
    limits::{MAX_SIDE, MAX_TITLES},
    puzzle::{Cause, Expected, Sides, TileSet},
};

/// A longer line is likelier a flat board, from 3x3 up, than a row.
const WIDEST_USUAL_ROW: usize = 8;

const MOST_WORDS_OF_A_LABEL: usize = 5;

/// What the reader finds. Lines count from 1.
#[derive(Debug)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Event {
    /// A board, or something in a board's place.
    Board { line: u64, role: Role, board: Unchecked },
    /// A line of words above the first board, or below the last.
    Title { line: u64 },
    /// Something wrong with the text as a whole. Nothing after it counts.
    Fault { line: u64, error: InputError },
}

/// Cells that wait for the next piece.
struct Held {
    kind: HeldKind,
    cells: Cells,
    line: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HeldKind {
    /// The rows of a grid that may go on.
    Grid,
    /// What may be a side, a size or a count.
    Number,
    /// A word that may be a title, or a row of letters.
    Word,
}

/// All that has come since the last board.
#[derive(Default)]
struct Heading {
    label: String,
    /// The line of that label, if it has no cells after it.
    label_line: Option<u64>,
    /// The last line of words, which labels a grid.
    words: String,
    /// The lines of words that are neither titles nor known to be labels.
    stray_lines: Vec<u64>,
    has_size_line: bool,
    last_comment: String,
}

/// A line that says how many boards follow.
struct Count {
    boards: u64,
    line: u64,
    may_be_side: bool,
}

#[derive(Default)]
pub struct Grouper {
    expected: Expected,
    held: Option<Held>,
    heading: Heading,
    is_after_empty_line: bool,
    /// Whether boards come one a line, and not as grids. The first board settles it.
    is_in_lines: Option<bool>,
    /// What the last line such as `3 4` said. It holds for each later flat board of that many cells.
    stated_size: Option<Size>,
    titles: usize,
    /// The first words and comments, which may give the size of a flat board.
    remarks: String,
    /// The size of the first flat board that nothing gave one.
    assumed_size: Option<Size>,
    count: Option<Count>,
    /// The boards so far, good or bad.
    pub boards: u64,
    pub events: Vec<Event>,
}

impl Grouper {
    pub fn new(expected: Expected) -> Self {
        Self { expected, ..Self::default() }
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        let Heading { label, words, has_size_line, .. } = &self.heading;
        self.held.is_none() && label.is_empty() && words.is_empty() && !has_size_line
    }

    /// Whether a goal has begun, and is not yet reported.
    pub fn is_in_goal(&self) -> bool {
        [&self.heading.label, &self.heading.words].iter().any(|text| Role::of(text) == Role::Goal)
    }

    pub fn take(&mut self, piece: Piece) {
        match piece {
            Piece::Cells(Found { label, cells: Ok(cells), line }) => {
                self.take_cells(&label, cells, line)
            }
            Piece::Cells(found) | Piece::Board(found) => {
                self.end_held_above_words();
                self.add_label(&found.label);
                self.report(found.cells, found.line);
            }
            Piece::Label { text, line } => {
                self.end_held_above_words();
                self.add_label(&text);
                self.heading.label_line = Some(line);
            }
            Piece::Words { text, line } => self.take_words(text, line),
            Piece::EmptyLine => return self.is_after_empty_line = true,
            Piece::Comment { text, is_whole_line } => {
                return self.take_comment(text, is_whole_line);
            }
        }
        self.is_after_empty_line = false;
    }

    /// Ends the text.
    pub fn finish(&mut self, last_line: u64) {
        self.end_held();
        if let Some(line) =
            self.heading.label_line.filter(|_| Role::of(&self.heading.label) == Role::Goal)
        {
            // A goal that is announced and missing must not be taken as the usual one.
            self.report(Err(Cause::NoBoard), line);
        }
        if let Some(size) = self.assumed_size
            && sizes::size_in_words(&self.remarks, size.cells(), None)
                .map_or(true, |found| found.is_some_and(|found| found != size))
        {
            return self.fault(last_line, Cause::SizeBelow);
        }
        let Heading { stray_lines, label_line, .. } = mem::take(&mut self.heading);
        match self.count.take() {
            Some(Count { boards, line, may_be_side })
                if boards != self.boards && !(may_be_side && self.boards == 1) =>
            {
                self.fault(line, Cause::Count { stated: boards, found: self.boards });
            }
            None if self.boards == 0 && (self.titles > 0 || label_line.is_some()) => {
                self.fault(last_line, Cause::NoBoard);
            }
            _ => self.events.extend(
                stray_lines.into_iter().chain(label_line).map(|line| Event::Title { line }),
            ),
        }
    }

    pub fn fault(&mut self, line: u64, cause: Cause) {
        self.events.push(Event::Fault { line, error: cause.into() });
    }

    fn take_cells(&mut self, label: &str, cells: Cells, line: u64) {
        let is_goal = !label.is_empty() && Role::of(label) == Role::Goal;
        if let Some(number) = self.held.take_if(|held| held.kind == HeldKind::Number) {
            self.settle_number(number, &cells);
        }
        if let Some(held) = &self.held
            && !is_goal
            && self.is_next_row(held, &cells, !label.is_empty())
        {
            return self.add_row(cells);
        }
        self.end_held();
        self.add_label(label);
        // A program that waits for each answer gives the size, and must not be kept waiting by a slip.
        let may_wait = self.is_in_lines != Some(true) || self.expected.size.is_none();
        if may_wait
            && !self.heading.has_size_line
            && !self.fills_size(&cells)
            && sizes::is_doubtful(&cells, self.is_first())
        {
            self.held = Some(Held { kind: HeldKind::Number, cells, line });
        } else {
            self.begin_board(cells, line);
        }
    }

    fn add_label(&mut self, label: &str) {
        if let Some(line) = self.heading.label_line
            && names_a_start(&self.heading.label)
            && Role::of(label) == Role::Goal
        {
            // The goal must not be answered in the place of a start that is missing.
            self.report(Err(Cause::NoBoard), line);
        }
        self.heading.label += label;
    }

    fn take_words(&mut self, text: String, line: u64) {
        let cells = Cells::read(&text);
        // Such as `The goal is snail`, or `snail` below `Goal:`.
        let last_word = text.trim_end_matches([' ', '.']).rsplit(' ').next().unwrap_or_default();
        let is_announced = self.held.is_none() && Role::of(&self.heading.label) == Role::Goal;
        if Goal::named(last_word).is_some() && (is_announced || Role::of(&text) == Role::Goal) {
            self.end_held();
            self.add_label(&text);
            return self.report(Ok(Cells::read(last_word)), line);
        }
        let may_be_row = cells.is_unseparated
            && cells.height() == 1
            && cells.symbols().all(Symbol::is_cell)
            && Role::of(&text) != Role::Goal
            && !names_a_start(&text);
        if may_be_row
            && self.held.as_ref().is_some_and(|held| is_row_of_letters(&held.cells, &cells))
        {
            return self.add_row(cells);
        }
        self.end_held_above_words();
        if may_be_row && self.is_in_lines != Some(true) {
            self.held = Some(Held { kind: HeldKind::Word, cells, line });
        } else {
            self.note_words(text, line);
        }
    }

    fn note_words(&mut self, text: String, line: u64) {
        if self.boards > 0 {
            self.heading.stray_lines.push(line);
            if self.heading.stray_lines.len() > MAX_TITLES {
                let oldest = self.heading.stray_lines.remove(0);
                self.report_stray_line(oldest);
            }
        } else if self.titles == MAX_TITLES {
            self.fault(line, Cause::TooManyTitles);
        } else {
            self.titles += 1;
            self.events.push(Event::Title { line });
        }
        self.remember(&text);
        self.heading.words = text;
    }

    fn take_comment(&mut self, text: String, is_whole_line: bool) {
        // Such as Markdown's `## Goal`.
        if is_whole_line && names_only_a_goal(&text) {
            self.end_held();
            self.heading.words.clone_from(&text);
        }
        self.remember(&text);
        self.heading.last_comment = text;
    }

    fn remember(&mut self, remark: &str) {
        const MOST_BYTES: usize = 1024;
        if self.remarks.len() + remark.len() < MOST_BYTES {
            self.remarks = mem::take(&mut self.remarks) + " " + remark;
        }
    }

    fn is_first(&self) -> bool {
        self.boards == 0 && self.count.is_none()
    }

    /// Acts on a doubtful number, now that the next cells are known.
    fn settle_number(&mut self, Held { cells, line, .. }: Held, next: &Cells) {
        match sizes::meaning(&cells, next, self.is_first()) {
            Meaning::Size(Sides(rows, columns)) => match Size::new(rows, columns) {
                Ok(size) => {
                    self.stated_size = Some(size);
                    self.heading.has_size_line = true;
                    // Each board has its side above it, and so had the first.
                    self.count.take_if(|count| count.may_be_side && self.boards == 1);
                }
                Err(error) => self.fault(line, error.into()),
            },
            Meaning::Count { boards, may_be_side } => {
                self.count = Some(Count { boards, line, may_be_side })
            }
            Meaning::Cells => self.begin_board(cells, line),
            Meaning::Ambiguous => self.fault(line, Cause::NumberOrRow),
        }
    }

    /// Reports cells as a board, or holds them as the top row of a grid.
    fn begin_board(&mut self, cells: Cells, line: u64) {
        let is_one_of_lines = self.is_in_lines == Some(true) && !self.heading.has_size_line;
        if is_one_of_lines || self.stands_alone(&cells) {
            if cells.resemble_board_of(cells.len()) {
                self.is_in_lines.get_or_insert(true);
            }
            self.report(Ok(cells), line);
        } else {
            self.held = Some(Held { kind: HeldKind::Grid, cells, line });
        }
    }

    fn add_row(&mut self, row: Cells) {
        let Some(mut grid) = self.held.take() else { return };
        grid.cells.append(row);
        let height = grid.cells.height();
        let is_whole = height > MAX_SIDE || self.known_height(&grid.cells) == Some(height);
        self.held = Some(Held { kind: HeldKind::Grid, ..grid });
        if is_whole {
            self.end_held();
        }
    }

    /// Above a label or words, a first number that is too short for a board can only be a count.
    fn end_held_above_words(&mut self) {
        const FEWEST_CELLS: usize = 4;
        if let Some(Held { kind: HeldKind::Number, cells, line }) = &self.held
            && let Some(boards) = sizes::number(cells)
            && self.is_first()
            && cells.len() < FEWEST_CELLS
        {
            self.count = Some(Count { boards, line: *line, may_be_side: false });
            self.held = None;
        }
        self.end_held();
    }

    fn end_held(&mut self) {
        let Some(Held { kind, cells, line }) = self.held.take() else { return };
        if kind == HeldKind::Word {
            return self.note_words(cells.text, line);
        }
        let is_flat = cells.height() == 1;
        if is_flat && self.is_in_lines == Some(false) && !self.heading.has_size_line {
            return self.report(Err(Cause::LoneRow { cells: cells.len() }), line);
        }
        if self.is_board(&cells) {
            self.is_in_lines.get_or_insert(is_flat);
        }
        self.report(Ok(cells), line);
    }

    /// Reports a board under its heading.
    fn report(&mut self, cells: Result<Cells, Cause>, line: u64) {
        let heading = mem::take(&mut self.heading);
        let is_grid = cells.as_ref().is_ok_and(|cells| cells.is_grid);
        let mut role = Role::of(&heading.label);
        if is_grid && heading.words.split_whitespace().count() > MOST_WORDS_OF_A_LABEL {
            // A sentence about the goal is no label of one.
        } else if is_grid {
            role = role.max(Role::of(&heading.words));
        } else if heading.label.is_empty() {
            // Words between two boards label a grid. Above a board on one line they are a bad line.
            heading.stray_lines.iter().for_each(|&line| self.report_stray_line(line));
        }
        let sized = cells.and_then(|cells| Ok((self.size_of(&cells, &heading)?, cells)));
        let size = sized.as_ref().ok().and_then(|(size, _)| *size);
        if let Ok((None, cells)) = &sized
            && cells.height() == 1
        {
            self.assumed_size = self.assumed_size.or(Size::usual(cells.len()).ok());
        }
        let board = Unchecked { size, cells: sized.map(|(_, cells)| cells) };
        self.boards += 1;
        self.events.push(Event::Board { line, role, board });
    }

    fn report_stray_line(&mut self, line: u64) {
        let board = Unchecked { cells: Err(Cause::NoBoard), size: None };
        self.boards += 1;
        self.events.push(Event::Board { line, role: Role::Plain, board });
    }

    /// The size that the caller and the text above some cells give them, unless that text puts them in doubt.
    fn size_of(&self, cells: &Cells, heading: &Heading) -> Result<Option<Size>, Cause> {
        let mut size = self.expected.size;
        let fits = |count: usize| cells.height() == 1 && cells.len() == count;
        if let Some(stated) =
            self.stated_size.filter(|size| heading.has_size_line || fits(size.cells()))
        {
            size = sizes::agreed(stated, size)?;
        }
        if let Some(named) = NamedSize::find(&heading.label, cells.len()) {
            size = named.applied(cells.height() == 1, size)?;
        } else if cells.height() == 1 {
            size = sizes::size_in_words(&self.remarks, cells.len(), size)?;
        }
        if size.is_none() && is_row_in_comment(cells, &heading.last_comment) {
            return Err(Cause::ReservedBlank { found: '#' });
        }
        let names_both = !heading.words.is_empty() && Role::of(&heading.words) == Role::Plain;
        if names_both && !cells.is_unseparated && matches!(cells.width(), 6 | 8) {
            return Err(Cause::SideBySide);
        }
        Ok(size)
    }
}

/// Where a grid starts and ends.
impl Grouper {
    /// The size that the caller gives, or a line just above.
    fn known_size(&self) -> Option<Size> {
        self.stated_size.filter(|_| self.heading.has_size_line).or(self.expected.size)
    }

    fn fills_size(&self, cells: &Cells) -> bool {
        self.known_size().is_some_and(|size| cells.is_row_of(size.cells()))
    }

    fn is_board(&self, cells: &Cells) -> bool {
        cells.is_board(None, self.expected.tile_set)
    }

    /// The number of rows that a grid must have, if its top row fits a size that is known.
    fn known_height(&self, grid: &Cells) -> Option<usize> {
        let size = self.known_size()?;
        (grid.width() == size.columns() || grid.width() + 1 == size.columns())
            .then_some(size.rows())
    }

    /// Whether these cells can only be a whole board, right or wrong.
    fn stands_alone(&self, cells: &Cells) -> bool {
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
    fn is_next_row(&self, held: &Held, row: &Cells, has_label: bool) -> bool {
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

/// `1 2 3`, `4 5 6` and `# 7 8` are no 2x3 board with 6 as its blank.
fn is_row_in_comment(cells: &Cells, comment: &str) -> bool {
    let tiles = Cells::read(comment).values(TileSet::Distinct);
    !comment.is_empty()
        && tiles.iter().min() == Some(&(cells.len() as u32 + 1))
        && !cells.has_blank()
}

/// Whether some cells have a tile that is too large for a board of only them.
fn lacks_room(cells: &Cells) -> bool {
    let values = cells.values(TileSet::Distinct);
    values.iter().any(|&value| value != u32::MAX && value as usize > values.len())
}

/// Whether two lines, of which one could be a word, are the rows of a grid.
fn is_row_of_letters(grid: &Cells, row: &Cells) -> bool {
    // A word in one case that is a letter off is likelier a slip, below two rows or if it has a digit.
    let is_one_case =
        !(row.text.contains(char::is_lowercase) && row.text.contains(char::is_uppercase));
    let is_begun = grid.height() > 1 || grid.text.contains(char::is_numeric);
    let has_slip = is_begun && is_one_case && row.len().abs_diff(grid.width()) == 1;
    let are_alike =
        grid.is_unseparated && row.is_unseparated && (row.is_row_of(grid.width()) || has_slip);
    are_alike && row.len() <= WIDEST_USUAL_ROW && row.count_new(grid) + 1 >= row.len()
}
