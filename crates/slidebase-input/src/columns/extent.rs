//! Finds where a row ends. It holds quotes to RFC 4180, which a parser of CSV does not, so that a stray
//! one costs only its own line.

use slidebase_core::limits::MAX_ROW_BYTES;

use crate::source::{NeedMore, Source};

/// How far the next row goes. Lengths include a line's ending.
pub enum Extent {
    /// If it has several lines, `first_line` is the length of the first.
    Row { bytes: usize, first_line: Option<usize> },
    /// A quote on its first line is never closed at the end of a cell.
    OpenQuote { first_line: usize },
    /// Its first line is over the limit.
    TooLong,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    CellStart,
    Unquoted,
    Quoted,
    /// After a quote that closes the cell, unless another follows.
    AfterQuote,
    /// In the spaces after a quoted cell.
    Closed,
}

/// Goes on from where it had to wait for more input, and consumes nothing.
pub struct ExtentSearch {
    delimiter: u8,
    bytes: usize,
    place: Place,
    first_line: Option<usize>,
}

impl ExtentSearch {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, bytes: 0, place: Place::CellStart, first_line: None }
    }

    pub fn find(&mut self, source: &Source) -> Result<Extent, NeedMore> {
        let extent = self.go_on(source)?;
        *self = Self::new(self.delimiter);
        Ok(extent)
    }

    fn go_on(&mut self, source: &Source) -> Result<Extent, NeedMore> {
        let open_quote = |first_line| Extent::OpenQuote { first_line };
        for &byte in &source.unread()[self.bytes..] {
            if self.bytes > MAX_ROW_BYTES {
                return Ok(self.first_line.map_or(Extent::TooLong, open_quote));
            }
            self.bytes += 1;
            self.place = match (self.place, byte, self.first_line) {
                (Place::Quoted, b'"', _) => Place::AfterQuote,
                (Place::Quoted, b'\n' | b'\r', None) => {
                    self.first_line = Some(self.bytes);
                    Place::Quoted
                }
                (Place::Quoted, ..) | (Place::CellStart | Place::AfterQuote, b'"', _) => {
                    Place::Quoted
                }
                (_, b'\n' | b'\r', first_line) => {
                    return Ok(Extent::Row { bytes: self.bytes, first_line });
                }
                _ if byte == self.delimiter => Place::CellStart,
                (Place::AfterQuote | Place::Closed, b' ', _) => Place::Closed,
                (Place::AfterQuote | Place::Closed, _, Some(first_line)) => {
                    return Ok(open_quote(first_line));
                }
                _ => Place::Unquoted,
            };
        }
        if !source.ends_at(self.bytes) {
            return Err(NeedMore);
        }
        Ok(match self.place {
            Place::Quoted => open_quote(self.first_line.unwrap_or(self.bytes)),
            _ => Extent::Row { bytes: self.bytes, first_line: self.first_line },
        })
    }
}
