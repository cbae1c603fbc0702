//! Splits text into rows of cells, as RFC 4180 says.

use std::{collections::VecDeque, mem, ops::Range};

use csv_core::ReadFieldResult;
use slidebase_core::{
    limits::MAX_LINE_BYTES,
    puzzle::Expected,
    text::{read_one, without_comment},
};

use super::extent::{Extent, ExtentSearch};
use crate::{
    item::Problem,
    source::{NeedMore, Skipped, Source},
};

/// A row with at least one cell. Its cells have no space at their ends.
#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    /// Set if the row cannot be trusted. Its first cells may still give its id.
    pub problem: Option<Problem>,
}

impl Row {
    pub fn is_comment(&self) -> bool {
        !self.cells[0].is_empty() && without_comment(&self.cells[0]).is_empty()
    }

    /// The cells in these places, or none if the row is too short.
    pub fn cells_in(&self, places: &Range<usize>) -> &[String] {
        self.cells.get(places.clone()).unwrap_or_default()
    }
}

/// What comes next in the text.
#[derive(Clone)]
pub enum Next {
    Row(Row),
    Fault { line: u64, problem: Problem },
    End,
}

/// The rows that have anything in them.
pub struct Rows {
    parser: RowParser,
    expected: Expected,
    search: ExtentSearch,
    /// Rows that were looked at and not yet taken.
    ahead: VecDeque<Next>,
    /// A row over the limit, and its bytes so far, while it is being skipped.
    long_row: Option<(Row, usize)>,
}

impl Rows {
    pub fn new(delimiter: u8, expected: Expected) -> Self {
        let search = ExtentSearch::new(delimiter);
        Self {
            parser: RowParser::new(delimiter),
            expected,
            search,
            ahead: VecDeque::new(),
            long_row: None,
        }
    }

    pub fn next(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        match self.ahead.pop_front() {
            Some(next) => Ok(next),
            None => self.read(source),
        }
    }

    /// What would come after `skipped` other rows.
    pub fn peek(&mut self, source: &mut Source, skipped: usize) -> Result<&Next, NeedMore> {
        while self.ahead.len() <= skipped {
            let next = self.read(source)?;
            self.ahead.push_back(next);
        }
        Ok(&self.ahead[skipped])
    }

    fn read(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        loop {
            if let Some((row, skipped)) = &mut self.long_row {
                let next = match source.skip_line(skipped)? {
                    Skipped::WholeLine => Next::Row(row.clone()),
                    Skipped::TooMuch => {
                        Next::Fault { line: row.line, problem: Problem::EndlessRow }
                    }
                };
                self.long_row = None;
                return Ok(next);
            }
            if source.ends_at(0) {
                return Ok(Next::End);
            }
            let line = source.line();
            let (bytes, problem) = match self.search.find(source)? {
                Extent::Row { bytes, first_line: Some(first) }
                    if self.hides_a_row(source.text(bytes)) =>
                {
                    (first, Some(Problem::OpenQuote))
                }
                Extent::Row { bytes, .. } => (bytes, None),
                Extent::OpenQuote { first_line } => (first_line, Some(Problem::OpenQuote)),
                Extent::TooLong => {
                    let mut cells = self.parser.last_row(source.text(MAX_LINE_BYTES));
                    // The last cell is cut.
                    cells.pop();
                    cells.push(String::new());
                    self.long_row = Some((Row { line, cells, problem: Some(Problem::LongRow) }, 0));
                    continue;
                }
            };
            let text = source.text(bytes);
            let cells = self.parser.last_row(text);
            // `""` is how an empty cell is written where there is no other column.
            let has_content = text.contains(char::is_alphanumeric) || text.trim() == "\"\"";
            source.consume(bytes);
            if has_content && !cells.is_empty() {
                return Ok(Next::Row(Row { line, cells, problem }));
            }
        }
    }

    /// Whether a stray quote has swallowed rows, up to another one that happens to end a cell.
    fn hides_a_row(&mut self, text: &str) -> bool {
        // The four cells of a 2x2 board are too easily found by chance.
        let is_board = |cell: &str| {
            cell.len() <= MAX_LINE_BYTES
                && read_one(cell, self.expected).is_ok_and(|tiles| tiles.count() > 4)
        };
        let cells = self.parser.last_row(text);
        let Some(place) = cells.iter().position(|cell| is_board(cell)).filter(|_| cells.len() > 1)
        else {
            return false;
        };
        let delimiter = char::from(self.parser.delimiter);
        let mut inner_lines = cells.iter().flat_map(|cell| cell.lines().skip(1));
        inner_lines.any(|line| {
            line.split(delimiter).count() == cells.len()
                && line.split(delimiter).nth(place).is_some_and(is_board)
        })
    }
}

pub struct RowParser {
    csv: csv_core::Reader,
    delimiter: u8,
}

impl RowParser {
    pub fn new(delimiter: u8) -> Self {
        Self { csv: csv_core::ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
    }

    /// The cells of the last row in a text, even if a quote is still open.
    pub fn last_row(&mut self, text: &str) -> Vec<String> {
        self.csv.reset();
        let mut unread = text.as_bytes();
        let mut unquoted = [0; 256];
        let mut cell = Vec::new();
        let mut cells = Vec::new();
        let mut last_row = Vec::new();
        loop {
            // Once nothing is unread, `csv` ends the cell and then the input.
            let (result, read, written) = self.csv.read_field(unread, &mut unquoted);
            unread = &unread[read..];
            cell.extend_from_slice(&unquoted[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return last_row,
                ReadFieldResult::Field { record_end } => {
                    // A run of spaces is one delimiter.
                    if self.delimiter != b' ' || !cell.is_empty() {
                        cells.push(String::from_utf8_lossy(&cell).trim().to_owned());
                    }
                    cell.clear();
                    if record_end {
                        last_row = mem::take(&mut cells);
                    }
                }
            }
        }
    }
}
