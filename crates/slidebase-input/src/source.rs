//! The input as UTF-8, in a fixed buffer.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use slidebase_core::limits::{MAX_LINE_BYTES, MAX_SKIPPED_BYTES};

/// Enough lines to keep every thread busy between two reads.
const BUFFER_BYTES: usize = 1 << 20;

/// The input as UTF-8: a byte-order mark may announce UTF-16, and any other bad byte becomes U+FFFD.
pub fn decoded(input: impl Read) -> io::Result<impl Read> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    builder.build_with_buffer(input, vec![0; BUFFER_BYTES - MAX_LINE_BYTES])
}

/// The buffer does not hold enough to decide, and the input has not ended.
pub struct NeedMore;

/// How the skipping of a long line ended.
pub enum Skipped {
    /// Its ending, or the end of the input, is next.
    ToEnding,
    /// It may never end.
    TooMuch,
}

/// The text that has arrived and is not yet consumed.
pub struct Source {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_input_ended: bool,
}

impl Source {
    pub fn new() -> Self {
        Self { buffer: vec![0; BUFFER_BYTES], start: 0, end: 0, has_input_ended: false }
    }

    /// Reads once from decoded input, which may wait.
    pub fn fill(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let count = input.read(&mut self.buffer[self.end..])?;
        self.end += count;
        self.has_input_ended = count == 0;
        Ok(())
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
        self.has_input_ended && bytes == self.unread().len()
    }

    /// The bytes up to the end of the line that starts after `from` bytes, its ending included.
    /// It stops short at the end of the input, and at the limit for a line.
    pub fn line_end(&self, from: usize) -> Result<usize, NeedMore> {
        let window = self.window();
        match memchr::memchr2(b'\n', b'\r', &window[from..]) {
            Some(at) if window[from + at..].starts_with(b"\r\n") => Ok(from + at + 2),
            Some(at) => Ok(from + at + 1),
            None if self.is_window_final() => Ok(window.len()),
            None => Err(NeedMore),
        }
    }

    /// Consumes the rest of a line. `skipped` counts its bytes from one call to the next.
    pub fn skip_to_line_ending(&mut self, skipped: &mut usize) -> Result<Skipped, NeedMore> {
        let ending = memchr::memchr2(b'\n', b'\r', self.unread());
        let bytes = ending.unwrap_or(self.unread().len());
        self.consume(bytes);
        *skipped += bytes;
        if *skipped > MAX_SKIPPED_BYTES {
            Ok(Skipped::TooMuch)
        } else if ending.is_some() || self.has_input_ended {
            Ok(Skipped::ToEnding)
        } else {
            Err(NeedMore)
        }
    }

    /// The bytes of all the lines that have ended, within the limit for one.
    pub fn ended_lines(&self) -> usize {
        memchr::memrchr2(b'\n', b'\r', self.window()).map_or(0, |at| at + 1)
    }

    /// What `decide` makes of the next lines. It returns `None` to see more, and that is the answer
    /// once no more can be shown.
    pub fn peek<T>(&self, decide: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, NeedMore> {
        if self.is_window_final() {
            return Ok(decide(self.text(self.window().len())));
        }
        decide(self.text(self.ended_lines())).map(Some).ok_or(NeedMore)
    }

    /// As far as anyone looks ahead for a line.
    fn window(&self) -> &[u8] {
        &self.unread()[..self.unread().len().min(MAX_LINE_BYTES)]
    }

    fn is_window_final(&self) -> bool {
        self.has_input_ended || self.unread().len() >= MAX_LINE_BYTES
    }
}
