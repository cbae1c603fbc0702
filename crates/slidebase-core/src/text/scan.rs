//! Cuts text into phrases. A phrase is a line or, among brackets, an innermost group or a string.

use super::{lex, plain_char, without_comment};
use crate::{Size, error::Cause, limits::MAX_NESTING};

/// Room for 16 cells as NumPy's `savetxt` writes them, at 25 characters each.
const PHRASE_BYTES: usize = 512;

/// What the scanner finds.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    /// `text` is `None` if it was too long to be a board. `listed` phrases are items of a list.
    Phrase {
        text: Option<&'a str>,
        line: u64,
        listed: bool,
    },
    /// An empty string among the boards of a list.
    Missing {
        line: u64,
    },
    /// The end of a list.
    EndOfList,
    /// The size in a declaration such as `int board[3][2] =`.
    Declared(Size),
    /// What follows a `#`.
    Comment(&'a str),
    Fault {
        cause: Cause,
        line: u64,
    },
}

type Emit<'e> = &'e mut dyn FnMut(Piece<'_>);

pub(super) struct Scanner {
    phrase: Phrase,
    /// The current line, from 1.
    pub line: u64,
    /// Brackets open.
    depth: u64,
    /// Whether the last bracket was an opening one.
    innermost: bool,
    /// Where the open string starts in the phrase.
    string: Option<usize>,
    in_comment: bool,
    mid_line: bool,
    line_has_brackets: bool,
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            phrase: Phrase { bytes: [0; PHRASE_BYTES], len: 0, overflowed: false, line: 1 },
            line: 1,
            depth: 0,
            innermost: false,
            string: None,
            in_comment: false,
            mid_line: false,
            line_has_brackets: false,
        }
    }

    /// Whether the next text starts a line, outside all brackets.
    pub fn is_between_lines(&self) -> bool {
        self.depth == 0 && !self.mid_line
    }

    /// Scans a line, or the next part of one.
    pub fn feed(&mut self, text: &str, emit: Emit<'_>) {
        let value = if self.is_between_lines() { without_declaration(text) } else { text };
        if let Some(size) = declared_size(&text[..text.len() - value.len()]) {
            emit(Piece::Declared(size));
        }
        let code = if self.in_comment { "" } else { without_comment(value) };
        if !self.in_comment && code.len() < value.len() {
            self.in_comment = true;
            emit(Piece::Comment(value[code.len()..].trim_start_matches(['#', '＃'])));
        }
        self.mid_line = true;
        let (mut chars, mut previous) = (code.chars().filter_map(plain_char).peekable(), ' ');
        while let Some(c) = chars.next() {
            match c {
                '/' if chars.peek() == Some(&'/') && " \t,;}])".contains(previous) => {
                    return self.in_comment = true;
                }
                '[' | '(' | '{' => self.open(emit),
                ']' | ')' | '}' if self.depth > 0 => self.close(emit),
                '"' | '\''
                    if self.depth > 0 && self.string.is_some() && chars.peek() == Some(&':') =>
                {
                    emit(Piece::Fault { cause: Cause::Object, line: self.line });
                }
                '"' | '\'' => self.quote(emit),
                '\0' => emit(Piece::Fault { cause: Cause::Nul, line: self.line }),
                ',' if self.depth > 0
                    && self.string.is_none()
                    && is_long_number(self.phrase.text()) =>
                {
                    self.innermost = false;
                    self.flush(true, emit);
                }
                '\t' if self.depth > 0 => self.phrase.push(' ', self.line),
                _ => self.phrase.push(c, self.line),
            }
            previous = c;
        }
    }

    pub fn end_line(&mut self, emit: Emit<'_>) {
        if self.depth > 0 {
            self.phrase.push('\n', self.line);
        } else if self.line_has_brackets {
            self.flush(false, emit);
        } else {
            // An empty line counts too, since it may part two grids. A comment does not.
            if !(self.in_comment && self.phrase.is_void()) {
                emit(Piece::Phrase { text: self.phrase.whole(), line: self.line, listed: false });
            }
            self.phrase.clear();
        }
        self.line += 1;
        (self.string, self.in_comment, self.mid_line, self.line_has_brackets) =
            (None, false, false, false);
    }

    pub fn finish(&mut self, emit: Emit<'_>) {
        if self.depth > 0 {
            let line = self.line.saturating_sub(1);
            emit(Piece::Fault { cause: Cause::Unbalanced, line });
        }
    }

    fn open(&mut self, emit: Emit<'_>) {
        if ends_in_name(self.phrase.text()) {
            self.phrase.clear();
        }
        self.flush(self.depth > 0, emit);
        self.depth += 1;
        (self.innermost, self.line_has_brackets) = (true, true);
        if self.depth == u64::from(MAX_NESTING) + 1 {
            emit(Piece::Fault { cause: Cause::TooDeep, line: self.line });
        }
    }

    fn close(&mut self, emit: Emit<'_>) {
        // A keyword argument after the array, such as `dtype=int8`.
        if !self.innermost && self.phrase.text().contains('=') {
            self.phrase.clear();
        }
        self.flush(self.depth > u64::from(self.innermost), emit);
        if !self.innermost {
            emit(Piece::EndOfList);
        }
        self.depth -= 1;
        (self.innermost, self.line_has_brackets) = (false, true);
    }

    /// In a list, a string is a phrase of its own unless it holds a single tile.
    fn quote(&mut self, emit: Emit<'_>) {
        self.phrase.push('"', self.line);
        match self.string.take() {
            None => self.string = Some(self.phrase.len),
            Some(start) => {
                let (before, string) =
                    self.phrase.text().split_at_checked(start).unwrap_or_default();
                let string = string.trim_end_matches('"');
                if self.depth > 0
                    && string.len() > 2
                    && !lex::is_tile(string)
                    && !before.contains('=')
                {
                    self.innermost = false;
                    self.flush(true, emit);
                }
            }
        }
    }

    /// Passes on the phrase, without the commas that part it from its neighbours.
    fn flush(&mut self, listed: bool, emit: Emit<'_>) {
        if listed && !self.innermost {
            for _ in self.phrase.text().split(',').filter(|item| item.trim() == "\"\"") {
                emit(Piece::Missing { line: self.line });
            }
        }
        if !self.phrase.is_void() {
            let text = self.phrase.whole().map(|text| text.trim_matches([',', ' ', '\n']));
            emit(Piece::Phrase { text, line: self.phrase.line, listed });
        }
        self.phrase.clear();
        self.string = None;
    }
}

/// The text so far, with runs of spaces shortened.
struct Phrase {
    bytes: [u8; PHRASE_BYTES],
    len: usize,
    overflowed: bool,
    /// Where its first tile stands.
    line: u64,
}

impl Phrase {
    fn push(&mut self, c: char, line: u64) {
        if self.line == 0 && !is_filler(c) {
            self.line = line;
        }
        if matches!(c, ' ' | '\n')
            && self.bytes[..self.len].last().is_none_or(|&last| last == c as u8 || last == b'\n')
        {
            return;
        }
        match self.bytes.get_mut(self.len..self.len + c.len_utf8()) {
            Some(room) => self.len += c.encode_utf8(room).len(),
            None => self.overflowed |= !is_filler(c),
        }
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }

    fn whole(&self) -> Option<&str> {
        (!self.overflowed).then(|| self.text())
    }

    fn is_void(&self) -> bool {
        !self.overflowed && self.text().chars().all(is_filler)
    }

    fn clear(&mut self) {
        (self.len, self.overflowed, self.line) = (0, false, 0);
    }
}

fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '"' | '&')
}

/// Whether this item of a list is a number too long to be a tile: a whole board.
fn is_long_number(item: &str) -> bool {
    let item = item.trim_start_matches([',', ' ', '\n']).trim_end();
    item.len() >= 4 && item.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this text before a bracket is code, such as `np.array`, `vec!` or `new int`.
fn ends_in_name(text: &str) -> bool {
    let text = text.trim_start_matches(is_filler);
    let name = text.strip_prefix("new ").unwrap_or(text);
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.!:<>".contains(c))
}

/// The size in a declaration that has two dimensions.
fn declared_size(declaration: &str) -> Option<Size> {
    let mut sides =
        declaration.split('[').skip(1).map(|side| side.split(']').next()?.trim().parse().ok());
    let (rows, columns) = (sides.next()??, sides.next()??);
    Size::new(rows, columns).ok().filter(|_| sides.next().is_none())
}

/// The line without a start such as `int board[3][3] =`.
pub(super) fn without_declaration(line: &str) -> &str {
    let Some((left, value)) = line.split_once('=') else { return line };
    let holds_data =
        left.split_once(['[', '(', '{']).is_some_and(|(_, inside)| inside.contains(','));
    let is_name = left.trim_start().starts_with(|c: char| c.is_alphabetic())
        && !left.contains('#')
        && !holds_data;
    if is_name && (value.trim().is_empty() || value.contains(['[', '(', '{', '"', '\''])) {
        value
    } else {
        line
    }
}
