//! The input as UTF-8, in a fixed buffer.

use std::{
    cell::RefCell,
    io::{self, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use slidebase_core::limits::MAX_LINE_BYTES;

use crate::outbox::Outbox;

const BUFFER_BYTES: usize = 1 << 20;

/// The input as UTF-8: a byte-order mark may announce UTF-16, and any other bad byte becomes U+FFFD.
pub fn decoded(input: impl Read) -> io::Result<impl Read> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    builder.build_with_buffer(input, vec![0; BUFFER_BYTES - MAX_LINE_BYTES])
}

pub struct Source<'s, 'a> {
    input: Box<dyn Read + 's>,
    pub outbox: &'s RefCell<Outbox<'a>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    is_at_end: bool,
}

impl<'s, 'a> Source<'s, 'a> {
    pub fn new(input: &'s mut dyn Read, outbox: &'s RefCell<Outbox<'a>>) -> io::Result<Self> {
        let (input, buffer) = (Box::new(decoded(input)?), vec![0; BUFFER_BYTES]);
        Ok(Self { input, outbox, buffer, start: 0, end: 0, is_at_end: false })
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// The first bytes that are unread, less any part of a character at their end.
    pub fn text(&self, bytes: usize) -> &str {
        self.unread()[..bytes].utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// Whether nothing follows these first bytes.
    pub fn ends_at(&self, bytes: usize) -> bool {
        self.is_at_end && bytes == self.unread().len()
    }

    /// Reads once, which may wait, and says whether more came.
    pub fn fill(&mut self) -> io::Result<bool> {
        if !self.is_at_end {
            self.outbox.borrow_mut().pause(self.start < self.end);
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            let is_open = self.outbox.borrow().is_open();
            let count = if is_open { self.input.read(&mut self.buffer[self.end..])? } else { 0 };
            (self.end, self.is_at_end) = (self.end + count, count == 0);
        }
        Ok(!self.is_at_end)
    }

    /// How many bytes lie before the end of the line that starts after `from` bytes, its ending
    /// included. It stops short at the end of the input and at the limit, where it is `from` again.
    pub fn line_end(&mut self, from: usize) -> io::Result<usize> {
        let mut searched = from;
        loop {
            let window = &self.unread()[..self.unread().len().min(MAX_LINE_BYTES)];
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &window[searched..]) {
                let ending = if window[searched + at..].starts_with(b"\r\n") { 2 } else { 1 };
                return Ok(searched + at + ending);
            }
            searched = window.len();
            if searched == MAX_LINE_BYTES || !self.fill()? {
                return Ok(searched);
            }
        }
    }

    /// The start of the unread text, a line longer each time, until `decide` has an answer.
    pub fn peek<T>(&mut self, mut decide: impl FnMut(&str) -> Option<T>) -> io::Result<Option<T>> {
        let mut length = 0;
        loop {
            let longer = self.line_end(length)?;
            if longer == std::mem::replace(&mut length, longer) {
                return Ok(None);
            }
            if let Some(answer) = decide(self.text(length)) {
                return Ok(Some(answer));
            }
        }
    }
}
