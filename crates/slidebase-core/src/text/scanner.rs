//! Cuts lines into pieces: cells, labels and words.

use alloc::{borrow::ToOwned, string::String, vec::Vec};
use core::mem;

use super::{
    cells::Cells,
    chars::{OPENING, is_filler, without_comment},
    label::{self, Role},
    lists::{Lists, Stop},
    words::is_words,
};
use crate::puzzle::Cause;

/// How often a line is searched for a label. Each of 16 rows may have one, in a start and in its goal.
const MOST_LABELS: usize = 64;

pub enum Piece {
    /// A board, a row of one, a size or a count.
    Cells(Found),
    /// What can only be in a board's place.
    Board(Found),
    /// A label with nothing after it on its line.
    Label {
        text: String,
        line: u64,
    },
    Words {
        text: String,
        line: u64,
    },
    EmptyLine,
    /// What follows a `#`, which may have been meant as the blank.
    Comment {
        text: String,
        is_whole_line: bool,
    },
}

/// Some cells with their label, which may be empty.
pub struct Found {
    pub label: String,
    pub cells: Result<Cells, Cause>,
    pub line: u64,
}

impl Found {
    pub fn new(label: String, cells: Cells, line: u64) -> Self {
        let cells = if cells.height() == 0 { Err(Cause::NoBoard) } else { Ok(cells) };
        Self { label, cells, line }
    }

    pub fn resembles_a_board(&self) -> bool {
        const FEWEST_CELLS: usize = 4;
        let resemble = |cells: &Cells| cells.resemble_board_of(cells.len().max(FEWEST_CELLS));
        self.cells.as_ref().is_ok_and(resemble)
    }
}

#[derive(Default)]
pub struct Scanner {
    lists: Lists,
    /// The labels on this line that wait for their cells.
    label: String,
    /// Whether the rest of a line that comes in parts is thrown away.
    is_skipping: bool,
    pub pieces: Vec<Piece>,
}

impl Scanner {
    pub fn is_in_list(&self) -> bool {
        self.lists.are_open()
    }

    pub fn is_skipping(&self) -> bool {
        self.is_skipping
    }

    /// Reads a plain line, or a part of one that is over the limit and so can only be a list.
    pub fn scan(&mut self, text: &str, line: u64, is_cut: bool) -> Result<(), Cause> {
        if text.contains('\0') {
            return Err(Cause::Nul);
        }
        if self.is_skipping {
            // Only the line's end matters.
        } else if self.is_in_list() || without_comment(text).contains(OPENING) {
            self.scan_pieces(&without_array_marks(text), line, is_cut)?;
        } else if is_cut {
            self.skip_long_line(line);
        } else {
            self.scan_line_without_brackets(text, line)?;
        }
        if !is_cut {
            self.is_skipping = false;
            self.lists.end_line(line, &mut self.pieces)?;
        }
        Ok(())
    }

    fn skip_long_line(&mut self, line: u64) {
        self.is_skipping = true;
        self.label.clear();
        self.refuse(Cause::LongLine, line);
    }

    fn refuse(&mut self, cause: Cause, line: u64) {
        self.pieces.push(Piece::Board(Found { label: String::new(), cells: Err(cause), line }));
    }

    fn scan_line_without_brackets(&mut self, text: &str, line: u64) -> Result<(), Cause> {
        if let Some(found) = reserved_blank(text) {
            self.refuse(
                if found == '=' { Cause::Wall } else { Cause::ReservedBlank { found } },
                line,
            );
            return Ok(());
        }
        if let Some(comment) = text[without_comment(text).len()..].strip_prefix('#') {
            let is_whole_line = text.trim_start().starts_with('#');
            self.pieces.push(Piece::Comment { text: comment.to_owned(), is_whole_line });
        }
        if text.chars().all(is_filler) {
            self.pieces.push(Piece::EmptyLine);
            return Ok(());
        }
        self.scan_pieces(without_bullet(text), line, false)
    }

    fn scan_pieces(&mut self, mut text: &str, line: u64, is_cut: bool) -> Result<(), Cause> {
        let whole = without_comment(text);
        if !self.is_in_list() && !is_cut && is_title(whole) {
            self.pieces.push(Piece::Words { text: whole.to_owned(), line });
            return Ok(());
        }
        let mut searches = 0..MOST_LABELS;
        loop {
            if self.is_in_list() {
                match self.lists.read(text, line, &mut self.pieces)? {
                    Stop::Closed(rest) => text = rest,
                    stop => {
                        self.is_skipping = matches!(stop, Stop::AtComment);
                        return Ok(());
                    }
                }
            }
            if searches.next().is_some()
                && let Some(found) = find_label(without_comment(text))
            {
                self.push_cells(found.before.trim_end_matches(is_filler), line);
                self.label = mem::take(&mut self.label) + " " + found.label;
                text = &text[found.after.as_ptr().addr() - text.as_ptr().addr()..];
                continue;
            }
            let end = text.find(OPENING).unwrap_or(text.len());
            let before = without_comment(&text[..end]);
            if before.len() < end || end == text.len() {
                self.end_with(before, before.len() < end, line, is_cut);
                return Ok(());
            }
            if label::is_label(before) && before.contains(char::is_alphabetic) {
                self.label = mem::take(&mut self.label) + " " + before;
            } else {
                self.push_cells(before, line);
            }
            self.lists.open(mem::take(&mut self.label), line)?;
            text = &text[end + 1..];
        }
    }

    /// Takes the last of a line, or of a part of one.
    fn end_with(&mut self, text: &str, has_comment: bool, line: u64, is_cut: bool) {
        if is_cut && !has_comment && !text.chars().all(is_filler) {
            return self.skip_long_line(line);
        }
        self.is_skipping = has_comment;
        self.push_cells(if has_comment { text.trim_end_matches(' ') } else { text }, line);
        if !self.label.is_empty() {
            self.pieces.push(Piece::Label { text: mem::take(&mut self.label), line });
        }
    }

    fn push_cells(&mut self, text: &str, line: u64) {
        if text.chars().all(is_filler) {
            return;
        }
        let cells = Cells::read(text);
        if cells.height() > 0 {
            self.pieces.push(Piece::Cells(Found::new(mem::take(&mut self.label), cells, line)));
        }
    }
}

/// An item of a list in Markdown, such as `- 123456078` or `1. 123456078`, without its sign.
fn without_bullet(line: &str) -> &str {
    let Some((sign, item)) = line.trim_start().split_once(' ') else { return line };
    let is_number =
        sign.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok());
    let is_whole_board = || {
        let cells = Cells::read(without_comment(item));
        cells.has_blank() && cells.len() > 4 && cells.is_sound()
    };
    if (is_number || sign == "-" || sign == "*") && is_whole_board() { item } else { line }
}

/// A line that is a board, as `x:1:2:3` is, has no label.
fn find_label(text: &str) -> Option<label::LabelledLine<'_>> {
    label::find(text).filter(|_| !Cells::read(text).is_sound())
}

/// Whether a line is words, or a label with words or a setting such as `n=3` after it.
fn is_title(line: &str) -> bool {
    const LONGEST_SETTING: usize = 2;
    let mut value = line;
    for _ in 0..MOST_LABELS {
        let Some(found) = find_label(value) else { break };
        if Role::of(found.label) == Role::Goal
            || label::names_a_start(found.label)
            || label::names_a_row(found.label)
        {
            return false;
        }
        let is_setting = |text: &str| text.len() <= LONGEST_SETTING && text.parse::<u8>().is_ok();
        let before = found.before.trim_matches(is_filler);
        if !before.is_empty() && !is_setting(before) && !is_words(before) {
            return false;
        }
        value = found.after;
        if is_setting(value.trim_matches(is_filler)) {
            return true;
        }
    }
    is_words(value)
}

/// The `#`, `:` or `=` of a line that would be a board if that were its blank, as `123456#78` would.
fn reserved_blank(line: &str) -> Option<char> {
    let mut signs = line.chars().filter(|c| matches!(c, '#' | ':' | '='));
    let sign = signs.next().filter(|_| signs.next().is_none())?;
    Cells::read(&line.replace(sign, "*")).tiles(None, Default::default()).is_ok().then_some(sign)
}

/// The `[]` of `new int[]{1, 2}` is part of the code, and no empty list.
fn without_array_marks(text: &str) -> String {
    let mut parts = text.split("[]");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if !kept.ends_with(char::is_alphabetic) {
            kept += "[]";
        }
        kept += part;
    }
    kept
}
