//! The two ways in: a text of many boards that arrives line by line, and one that is a single board.

use alloc::vec::{Drain, Vec};

use super::{
    chars::plain,
    grouper::{Event, Grouper},
    label::Role,
    scanner::Scanner,
    unchecked::Unchecked,
};
use crate::{
    InputError,
    puzzle::{Cause, Expected, Tiles},
};

/// Reads boards from lines, in constant memory.
pub struct TextReader {
    scanner: Scanner,
    grouper: Grouper,
    last_line: u64,
}

impl TextReader {
    /// A reader of such boards.
    pub fn new(expected: Expected) -> Self {
        Self { scanner: Scanner::default(), grouper: Grouper::new(expected), last_line: 1 }
    }

    /// Takes the line of this number, without its ending. One over the limit `is_cut` into parts.
    pub fn read(&mut self, text: &str, line: u64, is_cut: bool) {
        self.last_line = line;
        // Unicode has line ends that the caller does not look for.
        let text = plain(text);
        let mut parts = text.split('\n').peekable();
        while let Some(part) = parts.next() {
            let outcome = self.scanner.scan(part, line, is_cut && parts.peek().is_none());
            for piece in self.scanner.pieces.drain(..) {
                self.grouper.take(piece);
            }
            if let Err(cause) = outcome {
                return self.grouper.fault(line, cause);
            }
        }
    }

    /// Ends the text.
    pub fn finish(&mut self) {
        if self.scanner.is_in_list() {
            self.grouper.fault(self.last_line, Cause::Unbalanced);
        } else {
            self.grouper.finish(self.last_line);
        }
    }

    /// Takes out what has been found.
    pub fn events(&mut self) -> Drain<'_, Event> {
        self.grouper.events.drain(..)
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        !self.is_in_list() && !self.is_skipping() && self.grouper.is_at_rest()
    }

    /// Whether brackets are open.
    pub fn is_in_list(&self) -> bool {
        self.scanner.is_in_list()
    }

    /// Whether the rest of a line that was cut is being thrown away.
    pub fn is_skipping(&self) -> bool {
        self.scanner.is_skipping()
    }

    /// Whether a goal has begun, and is not yet reported.
    pub fn is_in_goal(&self) -> bool {
        self.grouper.is_in_goal()
    }

    /// Counts boards that the caller has read itself.
    pub fn add_boards(&mut self, count: u64) {
        self.grouper.boards += count;
    }
}

/// Reads a text that holds exactly one board.
pub fn read_one(text: &str, expected: Expected) -> Result<Tiles, InputError> {
    read_unchecked(text, expected)?.tiles(expected.tile_set)
}

/// The same, but its tiles are not checked yet. Words may label a grid, and nothing else.
pub fn read_unchecked(text: &str, expected: Expected) -> Result<Unchecked, InputError> {
    let mut reader = TextReader::new(expected);
    reader.read(&text.replace("\r\n", "\n"), 1, false);
    reader.finish();
    let mut boards = Vec::new();
    let mut has_title = false;
    let mut has_label = false;
    for event in reader.events() {
        match event {
            Event::Title { .. } => has_title = true,
            Event::Fault { error, .. } => return Err(error),
            Event::Board { role, board, .. } => {
                has_label |= role != Role::Plain;
                boards.push(board);
            }
        }
    }
    if boards.is_empty() || (has_title && !has_label) {
        return Err(Cause::NoBoard.into());
    }
    if boards.len() == 1 {
        return Ok(boards.remove(0));
    }
    // A wide row, or one with a slip or with identical tiles, may have been taken for a board of its own.
    let are_all_boards = boards.iter().all(|board| board.tiles(expected.tile_set).is_ok());
    stacked(&boards).filter(|_| !are_all_boards).ok_or(Cause::SeveralBoards.into())
}

fn stacked(boards: &[Unchecked]) -> Option<Unchecked> {
    let (first, others) = boards.split_first()?;
    let mut cells = first.cells.clone().ok()?;
    for board in others {
        cells.append(board.cells.clone().ok()?);
    }
    Some(Unchecked { cells: Ok(cells), size: first.size })
}
