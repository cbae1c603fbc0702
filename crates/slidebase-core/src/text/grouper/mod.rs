//! Decides which pieces are boards, and which are the rows of one.

mod grids;
mod report;
mod words;

use alloc::{string::String, vec::Vec};
use core::mem;

use super::{
    cells::Cells,
    label::{Role, names_a_start},
    scanner::{Found, Piece},
    sizes::{self, Meaning},
    unchecked::Unchecked,
};
use crate::{
    InputError, Size,
    limits::MAX_SIDE,
    puzzle::{Cause, Expected, Sides},
};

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
}
