//! Follows brackets, and says which items are boards and which are the rows of one.

use alloc::{borrow::ToOwned, string::String, vec::Vec};
use core::mem;

use super::{
    cells::Cells,
    chars::{CLOSING, OPENING, is_filler, starts_comment},
    label::{self, Role},
    scanner::{Found, Piece},
    symbol::is_cell,
};
use crate::{
    limits::{MAX_LINE_BYTES, MAX_NESTING, MAX_SIDE},
    puzzle::{Cause, TileSet},
};

/// The lists that are open, from the outermost.
#[derive(Default)]
pub struct Lists {
    open: Vec<List>,
    is_in_string: bool,
}

#[derive(Default)]
struct List {
    line: u64,
    label: String,
    content: Content,
    /// Its text so far, or only that of the item under way once it has rows or boards.
    text: String,
    /// Where that item starts in the text.
    item_start: usize,
    /// Items that may yet be the rows of one board.
    rows: Vec<Found>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Content {
    /// Single cells: `[1, 2, 3]`.
    #[default]
    Cells,
    /// Items of several cells: `[[1, 2], [3, 0]]` or `["1 2", "3 0"]`.
    RowsOrBoards,
    /// Items that cannot be rows. Each is passed on as it comes.
    Boards,
    /// Keys and values: `{"id": 1}`.
    Object,
}

/// Where a line's reading in brackets has ended.
pub enum Stop<'a> {
    /// The outermost bracket has closed, before this text.
    Closed(&'a str),
    AtComment,
    AtEnd,
}

impl Lists {
    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Opens a list that has this label, or this code before it.
    pub fn open(&mut self, label: String, line: u64) -> Result<(), Cause> {
        if self.open.len() == MAX_NESTING {
            return Err(Cause::TooDeep);
        }
        let is_in_object = self.open.last().is_some_and(|list| list.content == Content::Object);
        let content = if is_in_object { Content::Object } else { Content::Cells };
        self.open.push(List { line, label, content, ..List::default() });
        Ok(())
    }

    /// Reads some of a line.
    pub fn read<'a>(
        &mut self,
        text: &'a str,
        line: u64,
        out: &mut Vec<Piece>,
    ) -> Result<Stop<'a>, Cause> {
        for (at, c) in text.char_indices() {
            let Some(list) = self.open.last_mut() else { return Ok(Stop::Closed(&text[at..])) };
            if list.text.len() > MAX_LINE_BYTES {
                return Err(Cause::LongItem);
            }
            self.is_in_string ^= c == '"';
            if self.is_in_string {
                list.text.push(c);
            } else if starts_comment(text, at) {
                return Ok(Stop::AtComment);
            } else if OPENING.contains(&c) {
                self.open_inner(line, out)?;
            } else if CLOSING.contains(&c) {
                self.end_item(c, line, out)?;
                self.close(out)?;
            } else if c == ',' {
                self.end_item(c, line, out)?;
            } else {
                if c == ':' && list.text.trim_end().ends_with('"') {
                    list.content = Content::Object;
                }
                list.text.push(c);
            }
        }
        Ok(if self.are_open() { Stop::AtEnd } else { Stop::Closed("") })
    }

    pub fn end_line(&mut self, line: u64, out: &mut Vec<Piece>) -> Result<(), Cause> {
        self.is_in_string = false;
        self.end_item('\n', line, out)
    }

    fn open_inner(&mut self, line: u64, out: &mut Vec<Piece>) -> Result<(), Cause> {
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let before = &list.text[list.item_start..];
        let is_code = label::is_label(before) && before.contains(char::is_alphabetic);
        let code = if is_code { list.text.split_off(list.item_start) } else { String::new() };
        self.expect_rows_or_boards(line, out)?;
        self.end_item(',', line, out)?;
        self.open(code, line)
    }

    /// Ends the item under way at this character.
    fn end_item(&mut self, end: char, line: u64, out: &mut Vec<Piece>) -> Result<(), Cause> {
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        if list.content == Content::Cells && !has_several_cells(&list.text[list.item_start..]) {
            if !CLOSING.contains(&end) {
                list.text.push(end);
            }
            list.item_start = list.text.len();
            return Ok(());
        }
        self.expect_rows_or_boards(line, out)?;
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        let item = mem::take(&mut list.text);
        self.add_text(&item, line, out)
    }

    /// Notes that the list's items are no single cells, not even those that looked so.
    fn expect_rows_or_boards(&mut self, line: u64, out: &mut Vec<Piece>) -> Result<(), Cause> {
        let Some(list) = self.open.last_mut().filter(|list| list.content == Content::Cells) else {
            return Ok(());
        };
        list.content = Content::RowsOrBoards;
        let under_way = list.text.split_off(mem::take(&mut list.item_start));
        let earlier = mem::replace(&mut list.text, under_way);
        earlier.split([',', '\n']).try_for_each(|item| self.add_text(item, line, out))
    }

    fn add_text(&mut self, item: &str, line: u64, out: &mut Vec<Piece>) -> Result<(), Cause> {
        if item.chars().all(|c| is_filler(c) && c != '"') {
            return Ok(());
        }
        let labelled = label::find(item).filter(|found| found.before.is_empty());
        let (label, text) = labelled.map_or(("", item), |found| (found.label, found.after));
        let found = Found::new(label.to_owned(), Cells::read(text), line);
        // Such as `dtype=int8`.
        let is_setting = Role::of(label) == Role::Labelled && !found.resembles_a_board();
        if !is_setting {
            return self.add(found, out);
        }
        // Such as `rows=3` says something of the board beside it.
        if let Some(list) = self.open.last_mut().filter(|list| list.label.len() < MAX_LINE_BYTES) {
            list.label = mem::take(&mut list.label) + " " + item;
        }
        Ok(())
    }

    fn add(&mut self, item: Found, out: &mut Vec<Piece>) -> Result<(), Cause> {
        let Some(list) = self.open.last_mut() else {
            out.push(Piece::Cells(item));
            return Ok(());
        };
        if list.content == Content::Object {
            return Ok(());
        }
        list.rows.push(item);
        let are_boards = list.content == Content::Boards || list.rows.len() > MAX_SIDE;
        if are_boards { self.pass_on_boards(out) } else { Ok(()) }
    }

    /// Passes on the items of the innermost list as boards. Those around it then hold boards too.
    fn pass_on_boards(&mut self, out: &mut Vec<Piece>) -> Result<(), Cause> {
        for list in &mut self.open {
            if list.content != Content::Boards && Role::of(&list.label) == Role::Goal {
                return Err(Cause::ListOfGoals);
            }
            list.content = Content::Boards;
            out.extend(list.rows.drain(..).map(Piece::Board));
        }
        Ok(())
    }

    fn close(&mut self, out: &mut Vec<Piece>) -> Result<(), Cause> {
        let Some(list) = self.open.last() else { return Ok(()) };
        if list.content == Content::RowsOrBoards && list.rows.len() > 1 && !are_rows(&list.rows) {
            self.pass_on_boards(out)?;
        }
        let Some(List { line, label, content, text, rows, .. }) = self.open.pop() else {
            return Ok(());
        };
        let whole = match content {
            Content::Boards => return Ok(()),
            Content::Object => Found { label, cells: Err(Cause::Object), line },
            Content::Cells => {
                Found::new(label, Cells::read(text.trim_end_matches([',', ' ', '\n'])), line)
            }
            Content::RowsOrBoards => match <[_; 1]>::try_from(rows) {
                Ok([only]) => Found { label: label + " " + &only.label, ..only },
                Err(rows) => Found::new(label, stacked(&rows), line),
            },
        };
        self.add(whole, out)
    }
}

/// Whether an item is too long for one cell, as `1230`, `"1 2"` and `dtype=int8` are.
fn has_several_cells(item: &str) -> bool {
    const LONGEST_TILE: usize = "255".len();
    let item = item.trim();
    let inner = item.trim_matches('"');
    if inner.len() < item.len() {
        return !is_cell(inner.trim())
            && (inner.len() > LONGEST_TILE || inner.contains([' ', ',']));
    }
    let is_number = item.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && item.len() > LONGEST_TILE) || label::find(item).is_some()
}

/// Whether some items are the rows of one board, right or wrong.
fn are_rows(items: &[Found]) -> bool {
    let rows: Vec<_> = items.iter().filter_map(|item| item.cells.as_ref().ok()).collect();
    let has_goal = items.iter().any(|item| Role::of(&item.label) == Role::Goal);
    if has_goal || rows.len() < items.len() || rows.iter().any(|row| row.height() > 1) {
        return false;
    }
    let boards = rows.iter().filter(|row| row.is_sound()).count();
    let is_even = rows.iter().all(|row| row.width() == rows[0].width());
    // One row of a grid may be a board by chance, as `1 2 3 0` is.
    let has_few_boards = boards == 0 || (is_even && 2 * boards < rows.len());
    has_few_boards || stacked(items).is_board(None, TileSet::Goal)
}

fn stacked(items: &[Found]) -> Cells {
    let mut cells = Cells::default();
    for mut row in items.iter().filter_map(|item| item.cells.clone().ok()) {
        // Its spaces say nothing of where its cells stand.
        row.rows.iter_mut().for_each(|row| row.is_whole_line = false);
        cells.append(row);
    }
    cells
}
