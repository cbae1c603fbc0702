//! Looks ahead inside brackets, to see where an item ends and what kind of list it is in.

use core::str::CharIndices;

use super::{
    chars::{is_filler, is_quote, plain_char, starts_comment},
    symbol::is_cell,
};

/// A character that gives a list its structure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Punctuation {
    Open,
    Close,
    /// A comma, a line end or the start of a comment.
    EndOfItem,
    Colon,
}

/// The punctuation outside strings and comments, each with its place in the text.
pub(super) fn punctuation(text: &str) -> impl Iterator<Item = (usize, Punctuation)> {
    Lexer { text, chars: text.char_indices(), state: State::Code }
}

struct Lexer<'a> {
    text: &'a str,
    chars: CharIndices<'a>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Code,
    InString,
    AfterBackslash,
    InComment,
}

impl Iterator for Lexer<'_> {
    type Item = (usize, Punctuation);

    fn next(&mut self) -> Option<Self::Item> {
        for (at, c) in self.chars.by_ref() {
            let Some(c) = plain_char(c) else { continue };
            match (self.state, c) {
                (State::InComment, '\n') => self.state = State::Code,
                (_, '\n') => {
                    self.state = State::Code;
                    return Some((at, Punctuation::EndOfItem));
                }
                (State::AfterBackslash, _) | (State::Code, '"') => self.state = State::InString,
                (State::InString, '\\') => self.state = State::AfterBackslash,
                (State::InString, '"') => self.state = State::Code,
                (State::Code, '#' | '/') if starts_comment(self.text, at) => {
                    self.state = State::InComment;
                    return Some((at, Punctuation::EndOfItem));
                }
                (State::Code, '[' | '(' | '{') => return Some((at, Punctuation::Open)),
                (State::Code, ']' | ')' | '}') => return Some((at, Punctuation::Close)),
                (State::Code, ',') => return Some((at, Punctuation::EndOfItem)),
                (State::Code, ':') => return Some((at, Punctuation::Colon)),
                _ => {}
            }
        }
        None
    }
}

/// What a pair of brackets holds. `end` is the place of the closing one.
pub(super) enum Contents {
    /// Single cells: `[1, 2, 3]`.
    Cells { end: usize },
    /// Keys and values: `{"id": 1}`.
    Object { end: usize },
    /// Rows or boards: `[[1, 2], [3, 0]]` or `["12", "30"]`.
    List,
}

/// What follows an opening bracket, or `None` until the text shows it.
pub(super) fn contents(text: &str) -> Option<Contents> {
    let mut marks = punctuation(text);
    let mut item_start = 0;
    while let Some((at, mark)) = marks.next() {
        let item = text[item_start..at].trim_start_matches(|c| is_filler(c) && !is_quote(c));
        let item = item.trim_end();
        let is_quoted = item.starts_with(is_quote) || item.ends_with(is_quote);
        if mark == Punctuation::Colon && item_start == 0 && is_quoted {
            return closing_bracket(marks).map(|end| Contents::Object { end });
        }
        if mark == Punctuation::Open || holds_several_cells(item) {
            return Some(Contents::List);
        }
        if mark == Punctuation::Close {
            return Some(Contents::Cells { end: at });
        }
        item_start = at;
    }
    None
}

/// Whether an item is too long for one cell, as `1230` and `"1 2"` are.
fn holds_several_cells(item: &str) -> bool {
    const LONGEST_TILE: usize = "255".len();
    let inner = item.trim_matches(is_quote);
    let is_quoted = inner.len() < item.len();
    if !is_quoted {
        return item.len() > LONGEST_TILE && item.bytes().all(|byte| byte.is_ascii_digit());
    }
    let is_two_cells = inner.len() == LONGEST_TILE && inner.contains([' ', ',']);
    (inner.len() > LONGEST_TILE || is_two_cells) && !is_cell(inner)
}

/// The place of the bracket that closes one that is already open.
fn closing_bracket(marks: impl Iterator<Item = (usize, Punctuation)>) -> Option<usize> {
    let mut depth = 0;
    for (at, mark) in marks {
        match mark {
            Punctuation::Open => depth += 1,
            Punctuation::Close if depth == 0 => return Some(at),
            Punctuation::Close => depth -= 1,
            Punctuation::EndOfItem | Punctuation::Colon => {}
        }
    }
    None
}
