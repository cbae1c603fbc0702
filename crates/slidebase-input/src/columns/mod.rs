//! Picks the boards out of a spreadsheet's columns.

mod cells;
mod delimiter;
mod layout;
mod rows;

use std::ops::Range;

use serde_json::Value;
use slidebase_core::text::Expected;

use self::{
    cells::{BoardColumn, read_answer},
    delimiter::DelimiterSearch,
    layout::{Layout, LayoutSearch, Progress},
    rows::{Next, Row, Rows},
};
use crate::{
    item::{Note, Problem},
    record::{FullRow, Record},
    settings::Settings,
    source::{NeedMore, Source},
    splitter::Splitter,
};

/// Finds the delimiter, then the layout, and then reads the rows of data.
pub struct ColumnSplitter<'a> {
    settings: &'a Settings,
    delimiter_search: DelimiterSearch,
    /// `None` until the delimiter is known.
    rows: Option<Rows>,
    layout_search: LayoutSearch<'a>,
    /// `None` until the layout is known.
    reader: Option<RowReader>,
}

impl<'a> ColumnSplitter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            delimiter_search: DelimiterSearch::new(),
            rows: None,
            layout_search: LayoutSearch::new(settings),
            reader: None,
        }
    }
}

impl Splitter for ColumnSplitter<'_> {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        let expected = self.settings.expected;
        let Some(rows) = &mut self.rows else {
            let delimiter =
                self.delimiter_search.find(source, self.settings.board_column(), expected)?;
            self.rows = Some(Rows::new(delimiter));
            return Ok(Vec::new());
        };
        let Some(reader) = &mut self.reader else {
            return Ok(match self.layout_search.step(rows, source)? {
                Progress::Searching(records) => records,
                Progress::Found(layout, records) => {
                    self.reader = Some(RowReader::new(layout, rows.delimiter(), expected));
                    records
                }
            });
        };
        Ok(match rows.next(source)? {
            Next::Row(row) => reader.read(&row),
            Next::Fault { line, problem } => vec![Record::Fault { line, problem }],
            Next::End => vec![Record::End],
        })
    }
}

/// Makes a record of each row of data.
struct RowReader {
    board: BoardColumn,
    goal: Option<BoardColumn>,
    answer: Option<Range<usize>>,
    id: Option<Range<usize>>,
    header_width: Option<usize>,
    delimiter: u8,
    has_noted_encoding: bool,
}

impl RowReader {
    fn new(layout: Layout, delimiter: u8, expected: Expected) -> Self {
        Self {
            board: BoardColumn::new(layout.board, expected),
            goal: layout.goal.map(|places| BoardColumn::new(places, expected)),
            answer: layout.answer,
            id: layout.id,
            header_width: layout.header_width,
            delimiter,
            has_noted_encoding: false,
        }
    }

    fn read(&mut self, row: &Row) -> Vec<Record> {
        let mut start = self.board.read(row);
        // A row with every column is data, even if it starts with an id such as `#2`.
        let has_every_column = row.cells.len() > 1 && Some(row.cells.len()) == self.header_width;
        if start.tiles.is_err() && row.is_comment() && !has_every_column && row.excess.is_none() {
            return Vec::new();
        }
        if let Some(problem) = row.excess.clone().or_else(|| self.misalignment(row)) {
            start = problem.into();
        }
        let has_header = self.header_width.is_some();
        let id = self.id.as_ref().map(|places| row.cells_in(places).join(","));
        let mut records = Vec::new();
        let is_id_undecoded =
            id.as_ref().is_some_and(|id| id.contains(char::REPLACEMENT_CHARACTER));
        if is_id_undecoded && !self.has_noted_encoding {
            self.has_noted_encoding = true;
            records.push(Record::Note { line: row.line, note: Note::NotUtf8 });
        }
        records.push(Record::row(FullRow {
            id: id.map(Value::String),
            line: row.line,
            start,
            goal: self.goal.as_mut().map(|goal| goal.read(row)),
            answer: self.answer.as_ref().map(|places| read_answer(row, places, has_header)),
        }));
        records
    }

    /// Why the row's cells may not be in their columns.
    fn misalignment(&self, row: &Row) -> Option<Problem> {
        let cells = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if let Some(names) = self.header_width
            && cells > names
        {
            return Some(Problem::WideRow { cells, names });
        }
        self.board.hides_rows(row, self.delimiter).then_some(Problem::OpenQuote)
    }
}
