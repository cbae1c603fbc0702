//! Cuts JSON into rows: the items of one list, or else objects one after another.

use std::mem;

use serde_json::Value;
use slidebase_core::limits::MAX_SKIPPED_BYTES;

use super::syntax::{Nesting, ObjectSearch, not_json, parse};
use crate::{
    item::Problem,
    source::{NeedMore, Source},
};

/// How far after an object the next sign is looked for.
const MOST_SPACES_AFTER: usize = 1024;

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
    /// A row that is no object, the line that it starts on, and what could be read of it.
    Bad {
        line: u64,
        problem: Problem,
        salvaged: Option<Value>,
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
    /// That of the next byte, counted from 0.
    column: usize,
    search: ObjectSearch,
    /// The row that is being skipped.
    bad_row: Option<BadRow>,
}

impl Values {
    pub fn new() -> Self {
        Self { place: Place::Start, column: 0, search: ObjectSearch::default(), bad_row: None }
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
                (Place::AfterList, _) => return Ok(fault(source, "there is more after the list")),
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
            fault(source, "the list does not end")
        } else {
            Next::End
        })
    }

    /// Reads the object that is next, or begins to skip what stands in its place.
    fn row(&mut self, source: &mut Source) -> Result<Option<Next>, NeedMore> {
        let text = source.unread();
        let may_text_grow = !source.ends_at(text.len());
        let end =
            if text[0] == b'{' { self.search.find_end(text) } else { Err(Problem::NotAnObject) };
        let parsed = match end {
            Err(problem) => Err(problem),
            Ok(None) if may_text_grow => return Err(NeedMore),
            Ok(None) => Err(not_json("the object does not end")),
            Ok(Some(bytes)) => match text[bytes..]
                .iter()
                .take(MOST_SPACES_AFTER)
                .find(|&&byte| byte != b' ' && byte != b'\t')
            {
                None if may_text_grow && text.len() < bytes + MOST_SPACES_AFTER => {
                    return Err(NeedMore);
                }
                Some(&byte) if !self.may_follow_object(byte) => {
                    Err(not_json("there is more after the object"))
                }
                _ => parse(&text[..bytes]).map(|object| (object, bytes)),
            },
        };
        let search = mem::take(&mut self.search);
        let problem = match parsed {
            Ok((object, bytes)) => {
                self.consume(source, bytes);
                return Ok(Some(Next::Object { line: source.line(), object }));
            }
            Err(problem) => problem,
        };
        self.bad_row = Some(BadRow {
            line: source.line(),
            salvaged: search.salvage(text),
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
        Ok(Some(Next::Bad { line: row.line, problem: row.problem, salvaged: row.salvaged }))
    }

    fn consume(&mut self, source: &mut Source, bytes: usize) {
        let text = &source.unread()[..bytes];
        self.column = match memchr::memrchr2(b'\n', b'\r', text) {
            Some(ending) => bytes - ending - 1,
            None => self.column.saturating_add(bytes),
        };
        source.consume(bytes);
    }
}

fn fault(source: &Source, cause: &str) -> Next {
    Next::Fault { line: source.line(), problem: not_json(cause) }
}

/// A row that cannot be read. Its brackets may not match, so indentation also shows where it ends.
struct BadRow {
    /// Where it starts.
    line: u64,
    column: usize,
    is_in_list: bool,
    problem: Problem,
    salvaged: Option<Value>,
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
