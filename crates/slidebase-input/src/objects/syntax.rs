//! Just enough of JSON's syntax to see where a value ends, even a broken one.

use serde_json::Value;
use slidebase_core::limits::{MAX_LINE_BYTES, MAX_ROW_BYTES};

use crate::item::Problem;

/// `serde_json` refuses anything deeper.
const MOST_DEPTH: usize = 128;

/// Python writes these where JSON has no such numbers.
const PYTHON_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// The keys of a broken object among which its id is looked for.
const MOST_SALVAGED_KEYS: usize = 16;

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

/// Finds the end of an object, and goes on from where it had to wait for more input.
#[derive(Default)]
pub struct ObjectSearch {
    nesting: Nesting,
    bytes: usize,
    /// The last byte that is no white space.
    last_sign: u8,
    /// Where each of its first members ends.
    member_ends: Vec<usize>,
}

impl ObjectSearch {
    /// The bytes of the object that a text starts with, or `None` if the text ends first.
    pub fn find_end(&mut self, text: &[u8]) -> Result<Option<usize>, Problem> {
        while self.bytes == 0 || self.nesting.depth > 0 {
            let Some(&byte) = text.get(self.bytes) else { return Ok(None) };
            if self.bytes >= MAX_ROW_BYTES {
                return Err(Problem::LongRow);
            }
            let may_value_follow = self.bytes == 0 || matches!(self.last_sign, b':' | b'[' | b',');
            match (byte, self.nesting.is_in_string) {
                (b'\n' | b'\r', true) => return Err(not_json("a string does not end on its line")),
                (b'{' | b'[', false) if self.nesting.depth >= MOST_DEPTH || !may_value_follow => {
                    return Err(not_json("the object does not end before the next begins"));
                }
                (b',', false)
                    if self.nesting.depth == 1 && self.member_ends.len() < MOST_SALVAGED_KEYS =>
                {
                    self.member_ends.push(self.bytes);
                }
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                self.last_sign = byte;
            }
            self.nesting.take(byte);
            self.bytes += 1;
        }
        Ok(Some(self.bytes))
    }

    /// The object of those first members that can be read.
    pub fn salvage(&self, text: &[u8]) -> Option<Value> {
        let ends = self.member_ends.iter().rev().filter(|&&end| end <= MAX_LINE_BYTES);
        ends.map(|&end| [&text[..end], b"}"].concat()).find_map(|start| parse(&start).ok())
    }
}

/// Parses JSON as Python writes it.
pub fn parse(text: &[u8]) -> Result<Value, Problem> {
    serde_json::from_slice(&as_strict_json(text)).map_err(|error| {
        // The place that it names is one in the copy, and not in the user's text.
        not_json(error.to_string().split(" at line ").next().unwrap_or_default())
    })
}

/// The text with Python's numbers as strings, and with U+FFFD for each lone surrogate.
fn as_strict_json(text: &[u8]) -> Vec<u8> {
    let mut json = Vec::with_capacity(text.len());
    let mut nesting = Nesting::default();
    let mut rest = text;
    while let Some(&byte) = rest.first() {
        let is_escape = nesting.is_in_string && !nesting.is_after_backslash && byte == b'\\';
        let is_word = !nesting.is_in_string && matches!(byte, b'N' | b'I' | b'-');
        let mut taken = 1;
        if is_escape && let Some(unit @ 0xd800..=0xdfff) = escaped_unit(rest) {
            const ESCAPE: usize = r"\ud800".len();
            let is_pair =
                unit < 0xdc00 && matches!(escaped_unit(&rest[ESCAPE..]), Some(0xdc00..=0xdfff));
            taken = if is_pair { 2 * ESCAPE } else { ESCAPE };
            json.extend(if is_pair { &rest[..taken] } else { br"\ufffd" });
        } else if is_word
            && let Some(number) =
                PYTHON_NUMBERS.iter().find(|number| rest.starts_with(number.as_bytes()))
        {
            taken = number.len();
            json.extend(format!("\"{number}\"").bytes());
        } else {
            nesting.take(byte);
            json.push(byte);
        }
        rest = &rest[taken..];
    }
    json
}

/// The value of the `\u1234` that a text starts with.
fn escaped_unit(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(br"\u")?.get(..4)?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

pub fn not_json(cause: &str) -> Problem {
    Problem::Json(cause.to_owned())
}
