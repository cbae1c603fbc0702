//! Splits text into rows of cells, as RFC 4180 says.

use std::{collections::VecDeque, mem, ops::Range};

use csv_core::ReadFieldResult;
use slidebase_core::{
    limits::{MAX_LINE_BYTES, MAX_SKIPPED_BYTES},
    text::without_comment,
};

use crate::{
    item::Problem,
    source::{NeedMore, Source},
};

/// A row with at least one cell. Its cells have no space at their ends.
#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    /// Set if the row is over the limit. It then has only the cells that ended within it.
    pub excess: Option<Problem>,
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
    /// Rows that were looked at and not yet taken.
    ahead: VecDeque<Next>,
    /// The line that is next, counted from 1.
    line: u64,
    /// Where the row that is being read starts, and its bytes so far.
    row_line: u64,
    row_bytes: usize,
    is_after_cr: bool,
}

impl Rows {
    pub fn new(delimiter: u8) -> Self {
        Self {
            parser: RowParser::new(delimiter),
            ahead: VecDeque::new(),
            line: 1,
            row_line: 1,
            row_bytes: 0,
            is_after_cr: false,
        }
    }

    pub fn delimiter(&self) -> u8 {
        self.parser.delimiter
    }

    pub fn has_read_a_line(&self) -> bool {
        self.line > 1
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

    /// Gives the parser a line at a time, so that a row is known as soon as its line has ended.
    fn read(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        loop {
            let length = source.line_end(0)?;
            if length == 0 {
                let is_mid_row = self.row_bytes > 0;
                return Ok(if is_mid_row { self.fault(Problem::OpenQuote) } else { Next::End });
            }
            let line = &source.unread()[..length];
            let completes_crlf = self.is_after_cr && line == b"\n";
            self.is_after_cr = line.ends_with(b"\r");
            if completes_crlf {
                source.consume(length);
                continue;
            }

            if self.row_bytes == 0 {
                self.row_line = self.line;
            }
            let text = without_ending(line);
            // The line ends within a row count too, so that endless empty lines are over the limit.
            self.row_bytes += text.len() + usize::from(self.row_line < self.line);
            if self.row_bytes > MAX_SKIPPED_BYTES {
                return Ok(self.fault(Problem::EndlessRow));
            }
            let is_quoted_nothing = self.row_bytes == 2 && text == b"\"\"";
            // A line over the limit comes in several parts.
            let has_line_ended = text.len() < length || source.ends_at(length);
            self.parser.push(text);
            let cells = if has_line_ended { self.parser.push(b"\n") } else { None };
            source.consume(length);
            self.parser.is_skipping = self.row_bytes >= MAX_LINE_BYTES;

            let row = cells.and_then(|cells| self.end_row(cells, is_quoted_nothing));
            self.line += u64::from(has_line_ended);
            if let Some(row) = row {
                return Ok(Next::Row(row));
            }
        }
    }

    /// The row of these cells, unless there is nothing in them.
    fn end_row(&mut self, mut cells: Vec<String>, is_quoted_nothing: bool) -> Option<Row> {
        let line = self.row_line;
        self.row_bytes = 0;
        if mem::take(&mut self.parser.is_skipping) {
            let last_line = self.line;
            let excess = if last_line == line {
                Problem::LongRow
            } else {
                Problem::LongQuotedRow { last_line }
            };
            cells.push(String::new());
            return Some(Row { line, cells, excess: Some(excess) });
        }
        // `""` is how an empty cell is written where there is no other column.
        let is_empty_cell = is_quoted_nothing && !cells.is_empty();
        let has_content = cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
        (has_content || is_empty_cell).then_some(Row { line, cells, excess: None })
    }

    fn fault(&self, problem: Problem) -> Next {
        Next::Fault { line: self.row_line, problem }
    }
}

fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The cells of the last row in a text, even if a quote is still open.
pub fn last_row(text: &str, delimiter: u8) -> Vec<String> {
    let mut parser = RowParser::new(delimiter);
    let last_ended = parser.push(text.as_bytes());
    parser.finish().or(last_ended).unwrap_or_default()
}

struct RowParser {
    csv: csv_core::Reader,
    delimiter: u8,
    /// The cells of the row that is being read, and the bytes of its last.
    cells: Vec<String>,
    cell: Vec<u8>,
    /// Whether the rest of the row is thrown away.
    is_skipping: bool,
}

impl RowParser {
    fn new(delimiter: u8) -> Self {
        let csv = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { csv, delimiter, cells: Vec::new(), cell: Vec::new(), is_skipping: false }
    }

    /// Takes more text, and returns the last row that ends in it.
    fn push(&mut self, mut text: &[u8]) -> Option<Vec<String>> {
        let mut last_row = None;
        let mut unquoted = [0; 256];
        // Empty text would tell `csv` that the input has ended.
        while !text.is_empty() {
            let (result, read, written) = self.csv.read_field(text, &mut unquoted);
            text = &text[read..];
            if !self.is_skipping {
                self.cell.extend_from_slice(&unquoted[..written]);
            }
            if let ReadFieldResult::Field { record_end } = result {
                self.end_cell();
                if record_end {
                    last_row = Some(mem::take(&mut self.cells));
                }
            }
        }
        last_row
    }

    /// The row that has not ended, if there is one.
    fn finish(mut self) -> Option<Vec<String>> {
        if self.cells.is_empty() && self.cell.is_empty() {
            return None;
        }
        self.end_cell();
        Some(self.cells)
    }

    fn end_cell(&mut self) {
        // A run of spaces is one delimiter.
        let is_between_spaces = self.delimiter == b' ' && self.cell.is_empty();
        if !is_between_spaces && !self.is_skipping {
            self.cells.push(String::from_utf8_lossy(&self.cell).trim().to_owned());
        }
        self.cell.clear();
    }
}
