//! Cuts JSON into its top values: those of one list, or else one after another.

use serde_json::Value;
use slidebase_core::limits::MAX_LINE_BYTES;

use crate::{
    item::Problem,
    source::{NeedMore, Source},
};

/// The most that one value may take with its indentation, which the limit of a row leaves out.
const MAX_INDENTED_BYTES: usize = 8 * MAX_LINE_BYTES;

/// What comes next in the text. A value's line is the one that it ends on.
pub enum Next {
    Value { line: u64, value: Value },
    Fault { line: u64, problem: Problem },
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
    /// The line that is next, counted from 1.
    line: u64,
}

impl Values {
    pub fn new() -> Self {
        Self { place: Place::Start, line: 1 }
    }

    pub fn next(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        loop {
            let Some(&byte) = source.unread().first() else {
                if !source.ends_at(0) {
                    return Err(NeedMore);
                }
                let is_cut = self.place == Place::InList;
                return Ok(if is_cut { self.not_json("the list does not end") } else { Next::End });
            };
            match (self.place, byte) {
                (_, b' ' | b'\t' | b'\r' | b'\n') | (Place::InList, b',') => {}
                (Place::Start, b'[') => self.place = Place::InList,
                (Place::Start, _) => {
                    self.place = Place::InSequence;
                    continue;
                }
                (Place::InList, b']') => self.place = Place::AfterList,
                (Place::AfterList, _) => return Ok(self.not_json("there is more after the list")),
                (Place::InList | Place::InSequence, _) => return self.value(source),
            }
            self.consume(source, 1);
        }
    }

    fn value(&mut self, source: &mut Source) -> Result<Next, NeedMore> {
        let window = &source.unread()[..source.unread().len().min(MAX_INDENTED_BYTES)];
        let mut values = serde_json::Deserializer::from_slice(window).into_iter::<Value>();
        let parsed = values.next();
        let may_go_on = match &parsed {
            Some(Ok(value)) => value.is_number() && values.byte_offset() == window.len(),
            Some(Err(error)) => error.is_eof(),
            None => true,
        };
        let length = if may_go_on { window.len() } else { values.byte_offset() };
        if length == MAX_INDENTED_BYTES || is_over_limit(&window[..length]) {
            return Ok(Next::Fault { line: self.line, problem: Problem::LongLine });
        }
        if may_go_on && !source.ends_at(length) {
            return Err(NeedMore);
        }
        Ok(match parsed {
            Some(Ok(value)) => {
                self.consume(source, length);
                Next::Value { line: self.line, value }
            }
            Some(Err(error)) => self.not_json(error),
            None => Next::End,
        })
    }

    fn consume(&mut self, source: &mut Source, bytes: usize) {
        self.line += memchr::memchr_iter(b'\n', &source.unread()[..bytes]).count() as u64;
        source.consume(bytes);
    }

    fn not_json(&self, cause: impl ToString) -> Next {
        Next::Fault { line: self.line, problem: Problem::Json(cause.to_string()) }
    }
}

fn is_over_limit(text: &[u8]) -> bool {
    text.len() > MAX_LINE_BYTES
        && text.iter().filter(|byte| !byte.is_ascii_whitespace()).count() > MAX_LINE_BYTES
}
