//! The input as UTF-8, in a buffer that grows only for a long row.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use slidebase_core::limits::{MAX_LINE_BYTES, MAX_SKIPPED_BYTES};

/// Enough lines to keep every thread busy between two reads.
const READ_BYTES: usize = 15 << 16;

/// The input as UTF-8: a byte-order mark may announce UTF-16, and any other bad byte becomes U+FFFD.
pub fn decoded(input: impl Read) -> io::Result<impl Read> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    builder.build_with_buffer(input, vec![0; READ_BYTES])
}

/// The buffer does not hold enough to decide, and the input has not ended.
pub struct NeedMore;

/// How the skipping of a long line ended.
pub enum Skipped {
    /// The next line, or the end of the input, is next.
    WholeLine,
    /// It may never end.
    TooMuch,
}

/// The next line, or as much of it as the limit allows.
pub struct Line<'a> {
    /// It has no ending.
    pub text: &'a str,
    /// Its length with its ending, which is 0 only at the end of the input.
    pub bytes: usize,
    pub is_cut: bool,
}

/// The text that has arrived and is not yet consumed.
pub struct Source {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_input_ended: bool,
    line: u64,
    /// Whether a `\r` was consumed last, so that a `\n` would be the rest of that ending.
    is_after_cr: bool,
}

impl Source {
    pub fn new() -> Self {
        let buffer = vec![0; READ_BYTES + MAX_LINE_BYTES];
        Self { buffer, start: 0, end: 0, has_input_ended: false, line: 1, is_after_cr: false }
    }

    /// Reads once from decoded input, which may wait.
    pub fn fill(&mut self, input: &mut dyn Read) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        self.buffer.resize(self.buffer.len().max(self.end + READ_BYTES), 0);
        let count = input.read(&mut self.buffer[self.end..])?;
        self.end += count;
        self.has_input_ended = count == 0;
        self.skip_rest_of_ending();
        Ok(())
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The line of the next byte, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn consume(&mut self, bytes: usize) {
        let text = &self.unread()[..bytes];
        let ends_line = |&at: &usize| !text[at..].starts_with(b"\r\n");
        let lines = memchr::memchr2_iter(b'\n', b'\r', text).filter(ends_line).count();
        self.consume_lines(bytes, lines as u64);
    }

    /// The same, for a caller that has counted the lines.
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        if bytes > 0 {
            self.is_after_cr = self.unread()[..bytes].ends_with(b"\r");
        }
        self.start += bytes;
        self.line += lines;
        self.skip_rest_of_ending();
    }

    fn skip_rest_of_ending(&mut self) {
        if self.is_after_cr && !self.unread().is_empty() {
            self.start += usize::from(self.unread().starts_with(b"\n"));
            self.is_after_cr = false;
        }
    }

    /// The first bytes that are unread, less any part of a character at their end.
    pub fn text(&self, bytes: usize) -> &str {
        self.unread()[..bytes].utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// Whether nothing follows these first bytes.
    pub fn ends_at(&self, bytes: usize) -> bool {
        self.has_input_ended && bytes == self.unread().len()
    }

    /// The next line, which is not consumed.
    pub fn next_line(&self) -> Result<Line<'_>, NeedMore> {
        let length = self.line_end(0)?;
        let whole = self.text(length);
        let text = whole.trim_end_matches(['\r', '\n']);
        let is_cut = length == MAX_LINE_BYTES && text.len() == whole.len();
        Ok(Line { text, bytes: whole.len(), is_cut })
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
    pub fn skip_line(&mut self, skipped: &mut usize) -> Result<Skipped, NeedMore> {
        let ending = memchr::memchr2(b'\n', b'\r', self.unread());
        let bytes = ending.map_or(self.unread().len(), |at| at + 1);
        self.consume_lines(bytes, ending.is_some().into());
        *skipped += bytes;
        if *skipped > MAX_SKIPPED_BYTES {
            Ok(Skipped::TooMuch)
        } else if ending.is_some() || self.has_input_ended {
            Ok(Skipped::WholeLine)
        } else {
            Err(NeedMore)
        }
    }

    /// What `decide` makes of the next lines. It returns `None` to see more, and that is the answer
    /// once no more can be shown.
    pub fn peek<T>(&self, decide: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, NeedMore> {
        if self.is_window_final() {
            return Ok(decide(self.text(self.window().len())));
        }
        let ended_lines = memchr::memrchr2(b'\n', b'\r', self.window()).map_or(0, |at| at + 1);
        decide(self.text(ended_lines)).map(Some).ok_or(NeedMore)
    }

    /// As far as anyone looks ahead for a line.
    fn window(&self) -> &[u8] {
        &self.unread()[..self.unread().len().min(MAX_LINE_BYTES)]
    }

    fn is_window_final(&self) -> bool {
        self.has_input_ended || self.unread().len() >= MAX_LINE_BYTES
    }
}
