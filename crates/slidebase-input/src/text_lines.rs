//! The lines of an input that holds no boards, such as lists of moves.

use std::io::{self, Read};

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
}

impl<'a> TextLines<'a> {
    /// The lines of an input, which is decoded as boards are.
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        Ok(Self { input: Box::new(decoded(input)?), source: Source::new() })
    }

    fn read(&mut self) -> io::Result<Option<TextLine>> {
        loop {
            match self.source.next_line() {
                Err(NeedMore) => self.source.fill(&mut self.input)?,
                Ok(line) if line.bytes == 0 => return Ok(None),
                Ok(line) if line.is_cut => {
                    self.skip_line()?;
                    return Ok(Some(TextLine::Bad(Problem::LongLine)));
                }
                Ok(line) => {
                    let text = line.text.to_owned();
                    self.source.consume(line.bytes);
                    return Ok(Some(TextLine::Text(text)));
                }
            }
        }
    }

    fn skip_line(&mut self) -> io::Result<()> {
        let mut bytes = 0;
        loop {
            match self.source.skip_line(&mut bytes) {
                Ok(Skipped::WholeLine) => return Ok(()),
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
