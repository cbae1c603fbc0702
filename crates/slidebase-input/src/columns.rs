//! Picks the boards out of a spreadsheet's columns.

use std::{ops::Range, str::FromStr};

use csv_core::{ReadFieldResult, ReaderBuilder};
use slidebase_core::{
    Board, Size,
    limits::{MAX_LINE_BYTES, MAX_TITLES},
    text::{is_title, plain_char, without_comment},
};

use crate::{Item, Problem, template::Template};

/// Tried in this order, since a cell is likelier to hold the later ones.
const DELIMITERS: [u8; 4] = *b"\t;,|";
/// Lines in one row, whose quoted cells may hold line breaks.
const MOST_LINES: u64 = 64;

/// Where the board is: a column's name, its number from 1, or a range of numbers such as `2-10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column(Choice);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Choice {
    Named(String),
    Numbered(Range<usize>),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse::<usize>(), last.trim().parse()) {
            (Ok(0), Ok(_)) => Err("columns are numbered from 1"),
            (Ok(first), Ok(last)) if first > last => Err("the range runs backwards"),
            (Ok(first), Ok(last)) => Ok(Self(Choice::Numbered(first - 1..last))),
            _ => Ok(Self(Choice::Named(text.trim().to_owned()))),
        }
    }
}

pub struct Columns {
    choice: Choice,
    size: Option<Size>,
    header: Option<bool>,
    /// One for each delimiter that is still possible.
    splitters: Vec<csv_core::Reader>,
    template: Option<Template>,
    /// The row so far, its first line, and the last line read.
    row: String,
    row_line: u64,
    line: u64,
    titles: u8,
    /// The number of cells in the header, or in the last good row.
    width: usize,
    has_begun: bool,
}

impl Columns {
    pub fn new(column: Column, size: Option<Size>, header: Option<bool>) -> Self {
        let splitters = DELIMITERS
            .iter()
            .map(|&delimiter| ReaderBuilder::new().delimiter(delimiter).build())
            .collect();
        let row = String::new();
        Self {
            choice: column.0,
            size,
            header,
            splitters,
            template: None,
            row,
            row_line: 1,
            line: 0,
            titles: 0,
            width: 0,
            has_begun: false,
        }
    }

    /// The number of the next line.
    pub fn line(&self) -> u64 {
        self.line + 1
    }

    pub fn feed(&mut self, text: &str, items: &mut Vec<Item>) {
        self.line += 1;
        if self.row.is_empty() {
            self.row_line = self.line;
        }
        self.row.extend(text.chars().filter_map(plain_char).chain(['\n']));
        let splits: Option<Vec<_>> =
            self.splitters.iter_mut().map(|splitter| split(splitter, &self.row)).collect();
        let is_comment = without_comment(&self.row).is_empty();
        // This is how an empty cell is written where there is no other column.
        let is_missing_value = self.has_begun && self.row == "\"\"\n";
        match splits {
            Some(splits) if self.row.contains(char::is_alphanumeric) || is_missing_value => {
                self.take_row(&splits, is_comment, items)
            }
            None if is_comment => {}
            None if self.line - self.row_line < MOST_LINES && self.row.len() < MAX_LINE_BYTES => {
                return;
            }
            None => items.push(Item::Fault { line: self.row_line, problem: Problem::OpenQuote }),
            Some(_) => {}
        }
        self.row.clear();
    }

    pub fn finish(&mut self, items: &mut Vec<Item>) {
        let problem = match &self.choice {
            _ if !self.row.is_empty() => Problem::OpenQuote,
            Choice::Named(name) if self.titles > 0 => Problem::NoSuchColumn(name.clone()),
            Choice::Numbered(_) if self.titles > 1 && !self.has_begun => Problem::NoBoards,
            _ => return,
        };
        items.push(Item::Fault { line: self.row_line, problem });
    }

    /// `splits` has the row's cells under each possible delimiter.
    fn take_row(&mut self, splits: &[Vec<String>], is_comment: bool, items: &mut Vec<Item>) {
        let line = self.row_line;
        let columns = match &self.choice {
            Choice::Named(name) => return self.find_name(&name.clone(), splits, is_comment, items),
            Choice::Numbered(columns) => columns.clone(),
        };
        // The delimiter is the one that gives a board or, failing that, the most cells.
        let readings = splits
            .iter()
            .enumerate()
            .map(|(at, cells)| (at, self.board_in(cells, columns.clone())));
        let likeliest = readings.rev().max_by_key(|(at, board)| (board.is_ok(), splits[*at].len()));
        let Some((delimiter, board)) = likeliest else { return };
        let chosen = splits[delimiter].get(columns).unwrap_or_default();
        // A row with every column is data, even if it starts with an id such as `#2`.
        if is_comment
            && board.is_err()
            && !(self.width > 1 && splits[delimiter].len() == self.width)
        {
            return;
        }
        if !self.has_begun {
            let is_text = |cell: &String| {
                cell.starts_with(char::is_alphabetic) && !cell.contains(['*', '_', '.'])
                    || is_title(cell)
            };
            let counts_from = |first: u8| {
                chosen.len() > 1
                    && (first..=u8::MAX).zip(chosen).all(|(n, cell)| cell.parse() == Ok(n))
            };
            let is_alphabet = chosen.len() > 1
                && ('a'..).zip(chosen).all(|(c, cell)| cell.to_lowercase() == c.to_string());
            let is_prose =
                board.is_err() && chosen.iter().all(String::is_empty) && is_title(&self.row);
            let has_names = is_alphabet
                || (board.is_err()
                    && chosen.iter().any(is_text)
                    && chosen.iter().all(|cell| cell.is_empty() || is_text(cell)));
            if !is_prose {
                self.width = splits[delimiter].len();
            }
            match self.header {
                _ if is_prose && self.titles < MAX_TITLES => return self.skip_title(items),
                Some(true) => return self.has_begun = true,
                None if has_names && self.titles < MAX_TITLES => return self.skip_title(items),
                None if board.is_ok() && (counts_from(0) || counts_from(1)) => {
                    return items.push(Item::Fault { line, problem: Problem::HeaderOrBoard });
                }
                _ => self.has_begun = true,
            }
        }
        match board {
            Ok(board) => {
                self.settle(delimiter, splits);
                Item::push_board(items, line, Ok(board));
            }
            Err(problem) => items.push(Item::Bad { line, problem }),
        }
    }

    fn find_name(
        &mut self,
        name: &str,
        splits: &[Vec<String>],
        is_comment: bool,
        items: &mut Vec<Item>,
    ) {
        let place_in = |cells: &[String]| {
            let exact = cells.iter().position(|cell| cell == name);
            exact.or_else(|| {
                cells.iter().position(|cell| cell.to_lowercase() == name.to_lowercase())
            })
        };
        match splits
            .iter()
            .enumerate()
            .find_map(|(delimiter, cells)| Some((delimiter, place_in(cells)?)))
        {
            Some((delimiter, column)) => {
                // A lone name shows no delimiter.
                if splits[delimiter].len() > 1 {
                    self.settle(delimiter, splits);
                }
                (self.choice, self.has_begun) = (Choice::Numbered(column..column + 1), true);
            }
            None if is_comment => {}
            None if self.titles < MAX_TITLES && is_title(&self.row) => self.skip_title(items),
            None => items.push(Item::Fault {
                line: self.row_line,
                problem: Problem::NoSuchColumn(name.to_owned()),
            }),
        }
    }

    fn settle(&mut self, delimiter: usize, splits: &[Vec<String>]) {
        self.width = splits[delimiter].len();
        if splits.len() > 1 {
            self.splitters = vec![self.splitters.swap_remove(delimiter)];
        }
    }

    fn skip_title(&mut self, items: &mut Vec<Item>) {
        self.titles += 1;
        items.push(Item::Title { line: self.row_line });
    }

    fn board_in(&mut self, cells: &[String], columns: Range<usize>) -> Result<Board, Problem> {
        let text = cells.get(columns.clone()).ok_or(Problem::ShortRow(columns.end))?.join(",");
        if let Some(board) =
            self.template.as_ref().and_then(|template| template.read(text.as_bytes()))
        {
            return Ok(board);
        }
        let board = Board::parse(&text, self.size)?;
        self.template = Template::learn(&text, board);
        Ok(board)
    }
}

/// The trimmed cells of a row that ends in a line break, or `None` if that break is inside quotes.
fn split(splitter: &mut csv_core::Reader, row: &str) -> Option<Vec<String>> {
    splitter.reset();
    let (mut rest, mut cell, mut cells) = (row.as_bytes(), vec![0; row.len()], Vec::new());
    while rest != b"\n" || !cells.is_empty() {
        let (ReadFieldResult::Field { record_end }, read, written) =
            splitter.read_field(rest, &mut cell)
        else {
            return None;
        };
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
        rest = &rest[read..];
        if record_end {
            break;
        }
    }
    Some(cells)
}
