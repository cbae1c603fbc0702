//! Picks the boards out of a spreadsheet's columns.

mod cells;
mod delimiter;
mod extent;
mod layout;
mod rows;

use serde_json::Value;

use self::{
    cells::{BoardColumn, read_answer},
    delimiter::DelimiterSearch,
    layout::{Layout, LayoutSearch, Progress},
    rows::{Next, Row, Rows},
};
use crate::{
    item::{Note, Problem},
    own_goal::{self, Field, Named},
    record::{FullRow, Record},
    settings::{Goals, Settings},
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
    reader: Option<RowReader<'a>>,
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
            self.rows = Some(Rows::new(delimiter, expected));
            return Ok(Vec::new());
        };
        let Some(reader) = &mut self.reader else {
            return Ok(match self.layout_search.step(rows, source)? {
                Progress::Searching(records) => records,
                Progress::Found(layout, records) => {
                    self.reader = Some(RowReader::new(layout, self.settings));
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
struct RowReader<'a> {
    settings: &'a Settings,
    layout: Layout,
    board: BoardColumn,
    goal: Option<BoardColumn>,
    /// What the name of each column says.
    named: Vec<Named>,
    has_noted_encoding: bool,
}

impl<'a> RowReader<'a> {
    fn new(layout: Layout, settings: &'a Settings) -> Self {
        Self {
            settings,
            board: BoardColumn::new(layout.board.clone(), settings.expected),
            goal: layout.goal.clone().map(|places| BoardColumn::new(places, settings.expected)),
            named: layout.header.iter().flatten().map(|name| Named::of(name)).collect(),
            layout,
            has_noted_encoding: false,
        }
    }

    fn read(&mut self, row: &Row) -> Vec<Record> {
        let mut start = self.board.read(row);
        let header_width = self.layout.header.as_ref().map(Vec::len);
        // A row with every column is data, even if it starts with an id such as `#2`.
        let has_every_column = row.cells.len() > 1 && Some(row.cells.len()) == header_width;
        if start.tiles.is_err() && row.is_comment() && !has_every_column {
            return Vec::new();
        }
        let mut goal = self.goal.as_mut().map(|goal| goal.read(row));
        let board = &self.layout.board;
        // Where each column has one tile, so may those of a goal after them.
        let next_columns = (board.len() > 1)
            .then(|| row.cells_in(&(board.end..board.end + board.len())).join(","));
        let fields = self.other_fields(row, next_columns.as_deref());
        start = start.sized_by(|| self.layout.titles.clone() + &own_goal::short_fields(&fields));
        if let Some(problem) = row.problem.clone().or_else(|| too_wide(row, header_width?)) {
            start = problem.into();
        } else if self.settings.goals == Goals::Labelled {
            match own_goal::find(&start, &fields, self.settings) {
                Ok(found) => goal = found,
                Err(problem) => start = problem.into(),
            }
        }
        let Layout { id, answer, .. } = &self.layout;
        let mut records = Vec::new();
        let mut texts = id.iter().chain(answer).flat_map(|places| row.cells_in(places));
        if !self.has_noted_encoding && texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
        {
            self.has_noted_encoding = true;
            records.push(Record::Note { line: row.line, note: Note::NotUtf8 });
        }
        records.push(Record::row(FullRow {
            id: id.as_ref().map(|places| Value::String(row.cells_in(places).join(","))),
            line: row.line,
            start,
            goal,
            answer: answer
                .as_ref()
                .map(|places| read_answer(row, places, header_width.is_some(), self.settings)),
        }));
        records
    }

    /// The cells that nothing else reads.
    fn other_fields<'r>(&'r self, row: &'r Row, next_columns: Option<&'r str>) -> Vec<Field<'r>> {
        let names = self.layout.header.as_deref().unwrap_or_default();
        let field = |at: usize, text| Field {
            name: names.get(at).map_or("a column", String::as_str),
            named: self.named.get(at).copied().unwrap_or(Named::Unknown),
            text,
        };
        let others = (0..row.cells.len().max(names.len())).filter(|&at| !self.layout.reads(at));
        let cells = others.map(|at| field(at, row.cells.get(at).map_or("", String::as_str)));
        cells.chain(next_columns.map(|text| field(self.layout.board.end, text))).collect()
    }
}

/// The problem of a row whose cells may not be in their columns.
fn too_wide(row: &Row, names: usize) -> Option<Problem> {
    let cells = row.cells.iter().rposition(|cell| !cell.is_empty())? + 1;
    (cells > names).then_some(Problem::WideRow { cells, names })
}
