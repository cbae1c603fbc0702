//! Finds the character between a sheet's cells.

use slidebase_core::puzzle::Expected;

use super::{cells::read_board, rows::RowParser};
use crate::{
    settings::{Column, place_of},
    source::{NeedMore, Source},
};

/// Tried in this order, since a cell is likelier to hold the later ones.
const DELIMITERS: [u8; 4] = *b"\t;,|";

/// Lines that are looked at: room for the most titles, and for empty lines between them.
const MOST_SAMPLED_LINES: usize = 64;

/// Looks a line further each time, and consumes nothing.
pub struct DelimiterSearch {
    lines: usize,
    bytes: usize,
    /// The delimiter that gave the most cells on the last line that had several.
    fallback: u8,
}

/// A row, as one delimiter would split it.
struct Split {
    delimiter: u8,
    cells: Vec<String>,
}

impl DelimiterSearch {
    pub fn new() -> Self {
        Self { lines: 0, bytes: 0, fallback: b',' }
    }

    /// The first delimiter under which the top of the input has the column's name, or a board in it.
    pub fn find(
        &mut self,
        source: &Source,
        column: &Column,
        expected: Expected,
    ) -> Result<u8, NeedMore> {
        while self.lines < MOST_SAMPLED_LINES {
            let bytes = source.line_end(self.bytes)?;
            if bytes == self.bytes {
                break;
            }
            self.bytes = bytes;
            self.lines += 1;
            if let Some(delimiter) = self.try_last_row(source.text(bytes), column, expected) {
                return Ok(delimiter);
            }
        }
        Ok(self.fallback)
    }

    fn try_last_row(&mut self, text: &str, column: &Column, expected: Expected) -> Option<u8> {
        let split_at =
            |delimiter| Split { delimiter, cells: RowParser::new(delimiter).last_row(text) };
        let mut splits = Vec::from(DELIMITERS.map(split_at));
        let is_delimited = splits.iter().any(|split| split.cells.len() > 1);
        if !is_delimited {
            splits.push(split_at(b' '));
        }
        let mut most_cells = 1;
        for split in &splits {
            if split.cells.len() > most_cells {
                most_cells = split.cells.len();
                self.fallback = split.delimiter;
            }
        }
        // The first rows of a quoted grid may be a board too.
        let is_quote_open = text.matches('"').count() % 2 == 1;
        let has_column = |cells: &[String]| match &column.places {
            Some(places) => {
                !is_quote_open
                    && (cells.len() > 1 || !is_delimited)
                    && read_board(cells, places, expected).is_ok()
            }
            None => (cells.len() > 1 || !is_delimited) && place_of(&column.name, cells).is_some(),
        };
        splits.iter().find(|split| has_column(&split.cells)).map(|split| split.delimiter)
    }
}
