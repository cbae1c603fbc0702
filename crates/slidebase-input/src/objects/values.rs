//! Cuts JSON into rows: the items of one list, or else objects one after another.

use serde_json::Value;
use slidebase_core::limits::{MAX_LINE_BYTES, MAX_SKIPPED_BYTES};

use super::syntax::{Nesting, Parsed, parse_object};
use crate::{
    item::Problem,
    source::{NeedMore, Source},
};

/// The most that one object may take with its indentation, which the limit of a row leaves out.
const MAX_INDENTED_BYTES: usize = 8 * MAX_LINE_BYTES;

/// Old files end in it.
const CTRL_Z: u8 = 0x1a;

/// Whether a line is a comment, or a fence that Markdown puts above and below code.
pub fn is_ignored_line(line: &str) -> bool {
    ["```", "#", "//"].iter().any(|sign| line.starts_with(sign))
}

/// What comes next in the text.
pub enum Next {
    /// An object, and the line that it ends on.
    Object {
        line: u64,
        object: Value,
    },
    /// A row that is no object, and the line that it starts on.
    Bad {
        line: u64,
        problem: Problem,
    },
    Fault {
        line: u64,
        problem: Problem,
    },
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Start,
    InList,
    AfterList,
    InSequence,
}

pub struct Values {
    place: Place,
    /// Where the next byte is. Lines count from 1, and columns from 0.
    line: u64,
    column: usize,
    /// The row that is being skipped.
    bad_row: Option<BadRow>,
}

impl Values {
    pub fn new() -> Self {
        Self { place: Place::Start, line: 1, column: 0, bad_row: None }
    }

    pub fn next(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        loop {
            if let Some(next) = self.skip_bad_row(source)? {
                return Ok(next);
            }
            let Some(&byte) = source.unread().first() else { return self.end(source) };
            let mut skipped = 1;
            match (self.place, byte) {
                (_, b' ' | b'\t' | b'\r' | b'\n' | b',' | CTRL_Z) => {}
                (_, b'`' | b'#' | b'/') if is_ignored_line(source.text(source.line_end(0)?)) => {
                    skipped = source.line_end(0)?;
                }
                (Place::Start, b'[') => self.place = Place::InList,
                (Place::Start, _) => {
                    self.place = Place::InSequence;
                    skipped = 0;
                }
                (Place::InList, b']') => self.place = Place::AfterList,
                (Place::AfterList, _) => return Ok(self.fault("there is more after the list")),
                (Place::InList | Place::InSequence, _) => {
                    if let Some(next) = self.row(source)? {
                        return Ok(next);
                    }
                    skipped = 0;
                }
            }
            self.consume(source, skipped);
        }
    }

    fn end(&self, source: &Source) -> Result<Next, NeedMore> {
        if !source.ends_at(0) {
            return Err(NeedMore);
        }
        Ok(if self.place == Place::InList {
            self.fault("the list does not end")
        } else {
            Next::End
        })
    }

    /// Reads the object that is next, or begins to skip what stands in its place.
    fn row(&mut self, source: &mut Source) -> Result<Option<Next>, NeedMore> {
        let text = &source.unread()[..source.unread().len().min(MAX_INDENTED_BYTES)];
        let is_text_full = text.len() == MAX_INDENTED_BYTES;
        let may_text_grow = !is_text_full && !source.ends_at(text.len());
        let parsed =
            if text[0] == b'{' { parse_object(text) } else { Parsed::Bad(Problem::NotAnObject) };
        let problem = match parsed {
            Parsed::Bad(problem) => problem,
            Parsed::Unfinished if may_text_grow => return Err(NeedMore),
            Parsed::Unfinished if is_text_full => Problem::LongRow,
            Parsed::Unfinished => Problem::Json("the object does not end".to_owned()),
            Parsed::Object { object, bytes } => {
                match text[bytes..].iter().find(|&&byte| byte != b' ' && byte != b'\t') {
                    None if may_text_grow => return Err(NeedMore),
                    Some(&byte) if !self.may_follow_object(byte) => {
                        Problem::Json("there is more after the object".to_owned())
                    }
                    _ => {
                        self.consume(source, bytes);
                        return Ok(Some(Next::Object { line: self.line, object }));
                    }
                }
            }
        };
        self.bad_row = Some(BadRow {
            line: self.line,
            column: self.column,
            is_in_list: self.place == Place::InList,
            problem,
            nesting: Nesting::default(),
            indentation: None,
            bytes: 0,
        });
        Ok(None)
    }

    fn may_follow_object(&self, byte: u8) -> bool {
        matches!(byte, b'\r' | b'\n' | b',' | b'{' | b'`' | CTRL_Z)
            || (byte == b']' && self.place == Place::InList)
    }

    /// Skips the rest of a bad row and reports it, if there is one.
    fn skip_bad_row(&mut self, source: &mut Source) -> Result<Option<Next>, NeedMore> {
        let Some(mut row) = self.bad_row.take() else { return Ok(None) };
        let end = row.find_end(source.unread());
        self.consume(source, end.unwrap_or(source.unread().len()));
        if row.bytes > MAX_SKIPPED_BYTES {
            return Ok(Some(Next::Fault { line: row.line, problem: Problem::EndlessRow }));
        }
        if end.is_none() && !source.ends_at(0) {
            self.bad_row = Some(row);
            return Err(NeedMore);
        }
        Ok(Some(Next::Bad { line: row.line, problem: row.problem }))
    }

    fn consume(&mut self, source: &mut Source, bytes: usize) {
        let text = &source.unread()[..bytes];
        self.line += memchr::memchr_iter(b'\n', text).count() as u64;
        self.column = match memchr::memrchr2(b'\n', b'\r', text) {
            Some(ending) => bytes - ending - 1,
            None => self.column.saturating_add(bytes),
        };
        source.consume(bytes);
    }

    fn fault(&self, cause: &str) -> Next {
        Next::Fault { line: self.line, problem: Problem::Json(cause.to_owned()) }
    }
}

/// A row that cannot be read. Its brackets may not match, so indentation also shows where it ends.
struct BadRow {
    /// Where it starts.
    line: u64,
    column: usize,
    is_in_list: bool,
    problem: Problem,
    nesting: Nesting,
    /// The white space on a later line, while that has nothing else.
    indentation: Option<usize>,
    bytes: usize,
}

impl BadRow {
    /// Takes more text, and says where in it the row ends.
    fn find_end(&mut self, text: &[u8]) -> Option<usize> {
        for (at, &byte) in text.iter().enumerate() {
            if self.bytes > 0 && self.ends_before(byte) {
                return Some(at);
            }
            self.indentation = match byte {
                b'\n' | b'\r' => Some(0),
                b' ' | b'\t' => self.indentation.map(|width| width + 1),
                _ => None,
            };
            self.nesting.take(byte);
            self.bytes += 1;
        }
        None
    }

    fn ends_before(&self, byte: u8) -> bool {
        let are_brackets_closed = self.nesting.depth == 0;
        match byte {
            b'\n' | b'\r' => are_brackets_closed,
            b',' | b']' if self.is_in_list && are_brackets_closed => !self.nesting.is_in_string,
            // A line that starts with one of these goes on with the same row.
            b' ' | b'\t' | b'"' | b',' | b'}' => false,
            b']' => self.indentation.is_some_and(|width| width < self.column),
            _ => self.indentation.is_some_and(|width| width <= self.column),
        }
    }
}
