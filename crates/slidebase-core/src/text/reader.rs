//! Passes text through the stages, and yields what they find.

use super::{
    chars::is_line_end,
    event::{Event, Expected},
    grouper::Grouper,
    scanner::{Piece, Scanned, Scanner},
    title,
};
use crate::puzzle::Cause;

/// Reads boards from a text that may arrive in parts, in constant memory.
pub struct TextReader {
    scanner: Scanner,
    grouper: Grouper,
    ended_lines: u64,
    /// Whether the last character was a `\r`, so that a `\n` would not end another line.
    is_after_cr: bool,
}

impl TextReader {
    /// A reader of such boards.
    pub fn new(expected: Expected) -> Self {
        Self {
            scanner: Scanner::default(),
            grouper: Grouper::new(expected),
            ended_lines: 0,
            is_after_cr: false,
        }
    }

    /// The events in the next part of the text. `is_all` says that no more follows.
    pub fn read<'a>(&'a mut self, text: &'a str, is_all: bool) -> Events<'a> {
        Events { reader: self, unread: text, is_all }
    }

    /// The events that waited for the end of the text.
    pub fn finish(&mut self) -> impl Iterator<Item = Event> {
        if self.scanner.is_in_list() {
            self.grouper.take(self.line(), Piece::Fault(Cause::Unbalanced));
        }
        self.grouper.finish();
        core::iter::from_fn(|| self.grouper.next_event())
    }

    /// The line that the next text is on, counted from 1.
    pub fn line(&self) -> u64 {
        self.ended_lines + 1
    }

    /// Whether the next text starts a line, outside all brackets.
    pub fn is_at_line_start(&self) -> bool {
        self.scanner.is_at_rest()
    }

    /// Whether everything so far has been reported, so that nothing depends on the next line.
    pub fn is_at_rest(&self) -> bool {
        self.scanner.is_at_rest() && self.grouper.is_at_rest()
    }

    /// Whether a goal has begun, and is not yet reported.
    pub fn is_in_goal(&self) -> bool {
        self.grouper.is_in_goal()
    }

    /// Counts lines that the caller has read itself, each of them one board.
    pub fn skip_boards(&mut self, count: u64) {
        self.ended_lines += count;
        self.grouper.add_boards(count);
    }

    /// Whether brackets are open.
    pub fn is_in_list(&self) -> bool {
        self.scanner.is_in_list()
    }

    /// Counts a line over the limit as one bad board. The caller has skipped it, up to its ending.
    pub fn skip_long_line(&mut self) {
        self.scanner.end_line();
        self.is_after_cr = false;
        self.grouper.take(self.line(), Piece::NoBoard { cause: Cause::LongLine, depth: 0 });
    }

    /// Reads the first few pieces of a text and returns the rest, or `None` if more must come first.
    fn advance<'a>(&mut self, text: &'a str, is_all: bool) -> Option<&'a str> {
        if self.is_after_cr && text.starts_with('\n') {
            self.is_after_cr = false;
            return Some(&text[1..]);
        }
        let scanned = match self.scanner.whole_line(text, is_all) {
            Some(line) if title::is_only_words(line.code) => {
                Scanned::one(line.bytes, Piece::Prose(line.code))
            }
            _ => self.scanner.scan(text, is_all)?,
        };
        for piece in scanned.pieces {
            self.grouper.take(self.line(), piece);
        }
        let (done, rest) = text.split_at(scanned.bytes);
        self.count_lines(done);
        Some(rest)
    }

    fn count_lines(&mut self, text: &str) {
        for c in text.chars() {
            let completes_crlf = self.is_after_cr && c == '\n';
            if is_line_end(c) && !completes_crlf {
                self.ended_lines += 1;
            }
            self.is_after_cr = c == '\r';
        }
    }
}

/// The events in one part of a text.
pub struct Events<'a> {
    reader: &'a mut TextReader,
    unread: &'a str,
    is_all: bool,
}

impl Events<'_> {
    /// The bytes that are left. After the last event, they must come again with what follows them.
    pub fn unread_bytes(&self) -> usize {
        self.unread.len()
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            if let Some(event) = self.reader.grouper.next_event() {
                return Some(event);
            }
            if self.unread.is_empty() {
                return None;
            }
            self.unread = self.reader.advance(self.unread, self.is_all)?;
        }
    }
}
