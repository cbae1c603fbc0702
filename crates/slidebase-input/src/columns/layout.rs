//! Reads the top of a sheet, to find the wanted columns and the first row of data.

use std::ops::Range;

use slidebase::{Moves, Notation};
use slidebase_core::{
    limits::{MAX_LINE_BYTES, MAX_TITLES},
    text::is_prose,
};

use super::{
    cells::read_board,
    rows::{Next, Row, Rows},
};
use crate::{
    header::{HeaderSearch, RowKind},
    item::{Note, Problem},
    own_goal,
    record::Record,
    settings::{Column, Goals, Settings, place_of},
    source::{NeedMore, Source},
};

/// Where the wanted columns are, counted from 0.
pub struct Layout {
    pub board: Range<usize>,
    pub goal: Option<Range<usize>>,
    pub answer: Option<Range<usize>>,
    pub id: Option<Range<usize>>,
    /// The names of the columns, if they have any.
    pub header: Option<Vec<String>>,
    /// The words and the comments above the rows.
    pub titles: String,
}

impl Layout {
    /// The layout if this row is the header, or else the first column that it does not name.
    fn under<'a>(row: &Row, settings: &'a Settings) -> Result<Self, &'a Column> {
        let find = |column: &'a Column| match &column.places {
            Some(places) => Ok(places.clone()),
            None => place_of(&column.name, &row.cells).map(|at| at..at + 1).ok_or(column),
        };
        Ok(Self {
            board: find(settings.board_column())?,
            goal: settings.goal_column().map(find).transpose()?,
            answer: settings.answers.as_ref().map(find).transpose()?,
            id: settings.ids.as_ref().map(find).transpose()?,
            header: None,
            titles: String::new(),
        })
    }

    /// Whether a column is one of the wanted.
    pub fn reads(&self, column: usize) -> bool {
        let mut wanted =
            [&self.board].into_iter().chain(&self.goal).chain(&self.answer).chain(&self.id);
        wanted.any(|places| places.contains(&column))
    }

    /// Whether a column that is not read has the name of one that is.
    fn has_name_twice(&self, names: &[String]) -> bool {
        let (read, others): (Vec<_>, Vec<_>) =
            names.iter().enumerate().partition(|&(at, _)| self.reads(at));
        others
            .iter()
            .any(|(_, name)| !name.is_empty() && read.iter().any(|(_, wanted)| wanted == name))
    }
}

/// What one more row at the top has shown.
pub enum Progress {
    /// The data is further down, unless these records end the input.
    Searching(Vec<Record>),
    /// The next row is data.
    Found(Layout, Vec<Record>),
}

pub struct LayoutSearch<'a> {
    settings: &'a Settings,
    header: HeaderSearch,
    names: Option<Vec<String>>,
    titles: usize,
    words: String,
    /// The line of the last row.
    line: u64,
    /// The name to report if no row has all the names. It is `None` if all columns are numbers.
    missing: Option<&'a Column>,
    /// The last line that may have had that name in another encoding.
    undecoded_line: Option<u64>,
}

impl<'a> LayoutSearch<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            header: HeaderSearch::new(settings.header),
            names: None,
            titles: 0,
            words: String::new(),
            line: 1,
            undecoded_line: None,
            missing: settings.columns().find(|column| column.places.is_none()),
        }
    }

    /// Looks at the next row, and takes it unless it is data.
    pub fn step(&mut self, rows: &mut Rows, source: &mut Source) -> Result<Progress, NeedMore> {
        let row = match rows.peek(source, 0)?.clone() {
            Next::Row(row) => row,
            Next::Fault { line, problem } => return Ok(ending(Record::Fault { line, problem })),
            Next::End if source.line() > 1 => return Ok(self.give_up()),
            Next::End => return Ok(ending(Record::End)),
        };
        self.line = row.line;
        if row.cells.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            self.undecoded_line = Some(row.line);
        }
        let has_named_columns = self.missing.is_some();
        let kind = match Layout::under(&row, self.settings) {
            Ok(layout) if has_named_columns => {
                rows.next(source)?;
                let note = layout.has_name_twice(&row.cells).then_some(Note::NamedTwice);
                let notes = note.map(|note| Record::Note { line: row.line, note });
                let layout =
                    Layout { header: Some(row.cells), titles: self.words.clone(), ..layout };
                return Ok(Progress::Found(layout, notes.into_iter().collect()));
            }
            Ok(layout) => {
                let kind = match row.problem {
                    Some(_) => RowKind::Data,
                    None => self.classify(&row, &layout, rows, source)?,
                };
                if kind == RowKind::Data {
                    let layout =
                        Layout { header: self.names.take(), titles: self.words.clone(), ..layout };
                    return Ok(Progress::Found(layout, Vec::new()));
                }
                kind
            }
            Err(missing) => {
                if let Some(problem) = row.problem {
                    return Ok(self.fault(problem));
                }
                if missing != self.settings.board_column() {
                    self.missing = Some(missing);
                }
                if row.is_comment() {
                    RowKind::Comment
                } else if is_prose(&row.cells.join(",")) {
                    RowKind::Words
                } else {
                    return Ok(self.give_up());
                }
            }
        };
        rows.next(source)?;
        let text = row.cells.join(",");
        if self.settings.goals == Goals::Labelled && own_goal::is_stated_in(&text) {
            return Ok(self.fault(Problem::GoalAboveSheet));
        }
        if self.words.len() < MAX_LINE_BYTES {
            self.words += &format!(" {text}");
        }
        Ok(match kind {
            RowKind::HeaderOrBoard => self.fault(Problem::HeaderOrBoard),
            RowKind::Words if self.titles == MAX_TITLES => self.fault(match self.missing {
                Some(column) => Problem::NoSuchColumnUnderTitles(column.name.clone()),
                None => Problem::TooManyTitles,
            }),
            RowKind::Words => {
                self.titles += 1;
                Progress::Searching(vec![Record::title(row.line)])
            }
            _ => Progress::Searching(Vec::new()),
        })
    }

    /// Classifies a row where the columns are given by number, and notes the names in a header.
    fn classify(
        &mut self,
        row: &Row,
        layout: &Layout,
        rows: &mut Rows,
        source: &mut Source,
    ) -> Result<RowKind, NeedMore> {
        let mut below = |places: Option<&Range<usize>>| {
            let Next::Row(below) = rows.peek(source, 1)? else { return Ok(Vec::new()) };
            Ok(places.map_or(&below.cells[..], |places| below.cells_in(places)).to_vec())
        };
        let is_filled = |places| row.cells_in(places).iter().any(|cell| !cell.is_empty());
        let board_cells = row.cells_in(&layout.board);
        let is_board = read_board(&row.cells, &layout.board, self.settings.expected).is_ok();

        let kind = if row.is_comment() && !is_board {
            let kind = self.header.classify(&row.cells, RowKind::Comment, || below(None))?;
            // Under a header, a row that reaches the board's column starts with an id such as `#2`.
            let is_row_with_id =
                self.header.has_skipped_a_row() && row.cells.len() > 1 && !board_cells.is_empty();
            if kind == RowKind::Comment && is_row_with_id { RowKind::Data } else { kind }
        } else if !is_filled(&layout.board) && is_prose(&row.cells.join(",")) {
            RowKind::Words
        } else {
            let is_words =
                !is_board && self.settings.header != Some(false) && are_names(board_cells);
            let seems = if is_words { RowKind::Words } else { RowKind::Data };
            self.header.classify(board_cells, seems, || below(Some(&layout.board)))?
        };

        let has_board_cell = is_filled(&layout.board);
        // An answer or a goal beside an empty cell is a row that lacks its board, and no title.
        if kind == RowKind::Words
            && !has_board_cell
            && layout.goal.iter().chain(&layout.answer).any(is_filled)
        {
            return Ok(RowKind::Data);
        }
        // So is one whose answer is moves.
        let answer =
            layout.answer.as_ref().map_or(String::new(), |places| row.cells_in(places).join(","));
        if kind == RowKind::Words
            && Moves::parse(&answer, Notation::Blank).is_ok_and(|moves| moves.steps().len() > 1)
        {
            return Ok(RowKind::Data);
        }
        if kind == RowKind::DeclaredHeader || (kind == RowKind::Words && has_board_cell) {
            self.names = Some(row.cells.clone());
        }
        Ok(kind)
    }

    /// Ends a sheet that has no row of data.
    fn give_up(&self) -> Progress {
        match self.missing {
            Some(column) if column.name.contains(',') => self.fault(Problem::TwoBoards),
            Some(column) => self.fault(Problem::NoSuchColumn(column.name.clone())),
            None if self.titles > 1 => self.fault(Problem::NoBoards),
            // A header with no rows under it is a sheet of no boards.
            None => ending(Record::End),
        }
    }

    fn fault(&self, problem: Problem) -> Progress {
        let note = self.undecoded_line.map(|line| Record::Note { line, note: Note::NotUtf8 });
        let fault = Record::Fault { line: self.line, problem };
        Progress::Searching(note.into_iter().chain([fault]).collect())
    }
}

fn ending(last: Record) -> Progress {
    Progress::Searching(vec![last])
}

/// Whether some of the cells are names such as `board` or `t0`, and the rest are empty.
fn are_names(cells: &[String]) -> bool {
    let is_name = |cell: &String| {
        let is_too_short_for_board = cell.len() < 4;
        let is_word = cell.starts_with(char::is_alphabetic)
            && (is_too_short_for_board || cell.chars().all(char::is_alphabetic));
        is_word || is_prose(cell)
    };
    cells.iter().any(is_name) && cells.iter().all(|cell| cell.is_empty() || is_name(cell))
}
