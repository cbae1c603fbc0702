//! The lines of an input that holds no boards, such as lists of moves.

use std::io::{self, Read};

use slidebase_core::limits::MAX_LINE_BYTES;

use crate::{
    item::Problem,
    source::{NeedMore, Skipped, Source, decoded},
};

/// One line of an input.
pub enum TextLine {
    /// Its text, without its ending.
    Text(String),
    /// It is over the limit, and was skipped.
    Bad(Problem),
}

/// Yields each line as soon as it has arrived, in constant memory.
pub struct TextLines<'a> {
    input: Box<dyn Read + 'a>,
    source: Source,
    is_after_cr: bool,
}

impl<'a> TextLines<'a> {
    /// The lines of an input, which is decoded as boards are.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        Ok(Self { input: Box::new(decoded(input)?), source: Source::new(), is_after_cr: false })
    }

    fn read(&mut self) -> io::Result<Option<TextLine>> {
        let length = self.line_end()?;
        if length == 0 {
            return Ok(None);
        }
        let line = self.source.text(length);
        let text = line.trim_end_matches(['\r', '\n']).to_owned();
        let is_too_long = length == MAX_LINE_BYTES && text.len() == line.len();
        if is_too_long {
            self.skip_to_ending()?;
            let ending = self.source.line_end(0).unwrap_or(0);
            self.consume_line(ending);
            return Ok(Some(TextLine::Bad(Problem::LongRow)));
        }
        self.consume_line(length);
        Ok(Some(TextLine::Text(text)))
    }

    /// Waits for the next line, and gives its length.
    fn line_end(&mut self) -> io::Result<usize> {
        loop {
            if self.is_after_cr && self.source.unread().starts_with(b"\n") {
                self.consume_line(1);
            }
            match self.source.line_end(0) {
                Ok(length) => return Ok(length),
                Err(NeedMore) => self.source.fill(&mut self.input)?,
            }
        }
    }

    fn consume_line(&mut self, length: usize) {
        self.is_after_cr = self.source.unread()[..length].ends_with(b"\r");
        self.source.consume(length);
    }

    fn skip_to_ending(&mut self) -> io::Result<()> {
        let mut bytes = 0;
        loop {
            match self.source.skip_to_line_ending(&mut bytes) {
                Ok(Skipped::ToEnding) => return Ok(()),
                Ok(Skipped::TooMuch) => return Err(io::Error::other(Problem::EndlessRow)),
                Err(NeedMore) => self.source.fill(&mut self.input)?,
            }
        }
    }
}

impl Iterator for TextLines<'_> {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
