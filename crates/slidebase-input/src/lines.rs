//! A fixed buffer that input passes through, a line at a time.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use slidebase_core::limits::MAX_LINE_BYTES;

const BUFFER_BYTES: usize = 1 << 20;

pub struct Lines {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How much of the unread part is known to have no line end.
    searched: usize,
    /// The last line ended in CR, so an LF next is part of that ending.
    after_cr: bool,
    at_end: bool,
}

pub enum Next<'a> {
    Line(Cow<'a, str>),
    /// The start of a line too long to hold, cut after a comma if it has one.
    Part(Cow<'a, str>),
    /// Nothing, until more is read.
    Pending,
}

impl Lines {
    pub fn new() -> Self {
        Self {
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            searched: 0,
            after_cr: false,
            at_end: false,
        }
    }

    /// Reads once, which may wait.
    pub fn fill(&mut self, source: &mut impl Read) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let count = source.read(&mut self.buffer[self.end..])?;
        self.end += count;
        self.at_end = count == 0;
        Ok(())
    }

    /// Whether the source has ended.
    pub fn is_at_end(&self) -> bool {
        self.at_end
    }

    pub fn unread(&mut self) -> &[u8] {
        if self.start < self.end
            && std::mem::take(&mut self.after_cr)
            && self.buffer[self.start] == b'\n'
        {
            self.start += 1;
        }
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
        self.searched = self.searched.saturating_sub(bytes);
    }

    pub fn next(&mut self) -> Next<'_> {
        let available = self.unread().len();
        let start = self.start;
        let window = &self.buffer[start..][..available.min(MAX_LINE_BYTES)];
        let ending = window[self.searched..].iter().position(|&byte| matches!(byte, b'\n' | b'\r'));
        let (len, is_whole) = match ending.map(|at| self.searched + at) {
            Some(len) => (len, true),
            None if window.len() == MAX_LINE_BYTES => (
                window.iter().rposition(|&byte| byte == b',').map_or(window.len(), |at| at + 1),
                false,
            ),
            None if self.at_end && available > 0 => (available, true),
            None => {
                self.searched = window.len();
                return Next::Pending;
            }
        };
        self.after_cr = window.get(len) == Some(&b'\r');
        (self.start, self.searched) = (start + len + usize::from(ending.is_some()), 0);
        let text = decoded(&self.buffer[start..][..len]);
        if is_whole { Next::Line(text) } else { Next::Part(text) }
    }
}

/// A line that is not UTF-8 is taken for Latin-1, which gets an old spreadsheet's spaces right.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    // 0x85 is an ellipsis on Windows, and must not become Unicode's line end.
    let latin = |&byte: &u8| if byte == 0x85 { '…' } else { char::from(byte) };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(latin).collect(), Cow::Borrowed)
}
