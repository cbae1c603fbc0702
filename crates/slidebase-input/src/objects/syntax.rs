//! Just enough of JSON's syntax to see where a value ends, even a broken one.

use serde_json::Value;
use slidebase_core::limits::MAX_LINE_BYTES;

use crate::item::Problem;

/// `serde_json` refuses anything deeper.
const MOST_DEPTH: usize = 128;

/// Python writes these where JSON has no such numbers.
const PYTHON_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// Follows brackets and strings, a byte at a time.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub is_in_string: bool,
    is_after_backslash: bool,
}

impl Nesting {
    pub fn take(&mut self, byte: u8) {
        let is_escaped = self.is_after_backslash;
        self.is_after_backslash = false;
        match byte {
            // No string goes on past its line, so a cut one spoils no other row.
            b'\n' | b'\r' => self.is_in_string = false,
            _ if is_escaped => {}
            b'"' => self.is_in_string = !self.is_in_string,
            b'\\' => self.is_after_backslash = self.is_in_string,
            b'{' | b'[' if !self.is_in_string => self.depth += 1,
            b'}' | b']' if !self.is_in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

/// What a text that starts with `{` turns out to be.
pub enum Parsed {
    /// An object, which takes this many bytes.
    Object {
        object: Value,
        bytes: usize,
    },
    Bad(Problem),
    /// The text ends before the object does.
    Unfinished,
}

pub fn parse_object(text: &[u8]) -> Parsed {
    // The object without its indentation, and with Python's numbers as strings.
    let mut json = Vec::with_capacity(text.len().min(1024));
    let mut nesting = Nesting::default();
    let mut counted_bytes = 0;
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        if counted_bytes >= MAX_LINE_BYTES {
            return Parsed::Bad(Problem::LongRow);
        }
        if nesting.is_in_string {
            if matches!(byte, b'\n' | b'\r') {
                return not_json("a string does not end on its line");
            }
        } else if byte.is_ascii_whitespace() {
            if json.last() != Some(&b' ') {
                json.push(b' ');
            }
            at += 1;
            continue;
        } else if let Some(number) = python_number(&text[at..]) {
            json.extend(format!("\"{number}\"").bytes());
            counted_bytes += number.len();
            at += number.len();
            continue;
        } else if nesting.depth > MOST_DEPTH || (byte == b'{' && !may_value_follow(&json)) {
            return not_json("the object does not end before the next begins");
        }
        json.push(byte);
        nesting.take(byte);
        counted_bytes += 1;
        at += 1;
        if nesting.depth == 0 {
            return match serde_json::from_slice(&json) {
                Ok(object) => Parsed::Object { object, bytes: at },
                Err(error) => not_json(&without_place(&error)),
            };
        }
    }
    Parsed::Unfinished
}

fn python_number(text: &[u8]) -> Option<&'static str> {
    PYTHON_NUMBERS.into_iter().find(|number| text.starts_with(number.as_bytes()))
}

fn may_value_follow(json: &[u8]) -> bool {
    matches!(json.trim_ascii_end().last(), None | Some(b':' | b'[' | b','))
}

/// The place that `serde_json` names is one in the copy, and not in the user's text.
fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.split(" at line ").next().unwrap_or_default().to_owned()
}

fn not_json(cause: &str) -> Parsed {
    Parsed::Bad(Problem::Json(cause.to_owned()))
}
