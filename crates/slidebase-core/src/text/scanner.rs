//! Cuts text into pieces. Outside brackets a piece is a line, and inside them an item of a list.

use super::{
    cells::is_cell,
    chars::{any_of, is_line_end, plain, plain_char, starts_comment, without_comment},
    label,
};
use crate::{limits::MAX_NESTING, puzzle::Cause};

/// What the scanner finds.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// What may be a board or a row, and the number of lists that it is in.
    Cells(&'a str, u8),
    /// An object with keys, and the number of lists that it is in.
    Object(u8),
    /// With the number of lists that its items were in.
    EndOfList(u8),
    /// A line of words.
    Prose(&'a str),
    Label(&'a str),
    /// What follows the start of a comment.
    Comment(&'a str),
    Fault(crate::InputError),
}

type Take<'t, 'a> = &'t mut dyn FnMut(u64, Piece<'a>);

/// Scans text that may arrive in parts.
#[derive(Debug, Default)]
pub struct Scanner {
    /// Lines that have ended.
    pub lines: u64,
    /// Brackets open.
    depth: u8,
    /// Whether nothing has come since the last bracket opened.
    is_list_new: bool,
    is_mid_line: bool,
    is_after_cr: bool,
}

impl Scanner {
    /// Whether the next text starts a line, outside all brackets.
    pub fn is_at_rest(&self) -> bool {
        self.depth == 0 && !self.is_mid_line
    }

    /// Hands `take` each whole piece with its line, and returns how many bytes those took. The rest
    /// must come again with what follows it, unless `is_all` says that nothing does.
    pub fn scan<'a>(&mut self, text: &'a str, is_all: bool, take: Take<'_, 'a>) -> usize {
        let mut rest = text;
        while !rest.is_empty() {
            let line = self.lines + 1;
            let take = &mut |piece| take(line, piece);
            let length = match self.depth {
                _ if self.is_after_cr && rest.starts_with('\n') => Some(1),
                0 => self.outside(rest, is_all, take),
                _ => self.inside(rest, is_all, take),
            };
            let Some((done, after)) = length.map(|length| rest.split_at(length)) else { break };
            if done.contains('\0') {
                take(Piece::Fault(Cause::Nul.into()));
            }
            for c in done.chars() {
                self.lines += u64::from(is_line_end(c) && !(c == '\n' && self.is_after_cr));
                self.is_after_cr = c == '\r';
            }
            rest = after;
        }
        if is_all && self.depth > 0 {
            take(self.lines + 1, Piece::Fault(Cause::Unbalanced.into()));
        }
        text.len() - rest.len()
    }

    /// Takes a label, or a line up to its first bracket.
    fn outside<'a>(
        &mut self,
        text: &'a str,
        is_all: bool,
        take: &mut dyn FnMut(Piece<'a>),
    ) -> Option<usize> {
        let end = text.char_indices().find(|&(_, c)| is_line_end(c));
        let line = &text[..end.map_or(text.len(), |(at, _)| at)];
        let (whole, code) =
            (line.len() + end.map_or(0, |(_, c)| c.len_utf8()), without_comment(line));
        let bracket = code.char_indices().find(|&(_, c)| any_of("[({")(c));
        if end.is_none() && !is_all && bracket.is_none() {
            return None;
        }
        if line.contains('\0') {
            return Some(whole);
        }
        if !self.is_mid_line && code.contains(char::is_alphabetic) && label::is_only_words(code) {
            take(Piece::Prose(code));
            return Some(whole);
        }
        let was_mid_line = core::mem::replace(&mut self.is_mid_line, true);
        if let Some(found) = label::find(code) {
            if !found.before.is_empty() {
                take(Piece::Cells(found.before.trim_end_matches(is_filler), 0));
            }
            take(Piece::Label(found.label));
            return Some(code.len() - found.after.len());
        }
        if let Some((at, bracket)) = bracket {
            match code[..at].trim_start_matches(is_filler) {
                "" => {}
                name if is_name(name) && label::Role::of(name) == label::Role::Goal => {
                    take(Piece::Label(name))
                }
                name if is_name(name) => {}
                cells => take(Piece::Cells(cells, 0)),
            }
            (self.depth, self.is_list_new) = (1, true);
            return Some(at + bracket.len_utf8());
        }
        let (comment, is_void) = (&line[code.len()..], code.chars().all(is_filler));
        if !comment.is_empty() && (!is_void || comment.len() > 1) {
            take(Piece::Comment(comment));
        }
        // An empty line counts, since it may part two grids. A comment does not.
        if !is_void || (!was_mid_line && comment.is_empty()) {
            take(Piece::Cells(
                if comment.is_empty() { code } else { code.trim_end_matches(' ') },
                0,
            ));
        }
        self.is_mid_line = false;
        Some(whole)
    }

    /// Takes a bracket, an item of a list, or a whole group of cells.
    fn inside<'a>(
        &mut self,
        text: &'a str,
        is_all: bool,
        take: &mut dyn FnMut(Piece<'a>),
    ) -> Option<usize> {
        let first = text.chars().next()?;
        if is_filler(first) && !any_of("\"")(first) {
            return Some(first.len_utf8());
        }
        if starts_comment(text, 0) {
            return text.find(is_line_end).or(is_all.then_some(text.len()));
        }
        if self.is_list_new
            && let Some((end, is_object)) = group(text)?
        {
            self.depth -= 1;
            let cells =
                Piece::Cells(text[..end].trim_end_matches([',', ' ', '\r', '\n']), self.depth);
            take(if is_object { Piece::Object(self.depth) } else { cells });
            self.is_list_new = false;
            return Some(end + text[end..].chars().next()?.len_utf8());
        }
        let (end, mark) = marks(text).find(|&(_, mark)| mark != ':')?;
        self.is_list_new = false;
        match (mark, &text[..end]) {
            ('[', "") if self.depth == MAX_NESTING => take(Piece::Fault(Cause::TooDeep.into())),
            ('[', "") => (self.depth, self.is_list_new) = (self.depth + 1, true),
            (']', "") => {
                take(Piece::EndOfList(self.depth));
                self.depth -= 1;
            }
            // Code, such as `vec!` or `dtype=int8`.
            ('[', name) if is_name(name) => {}
            (_, item) if item.split_once('=').is_some_and(|(name, _)| is_name(name)) => {}
            (_, item) => take(Piece::Cells(item, self.depth)),
        }
        Some(end.max(first.len_utf8()))
    }
}

/// Where the group that `text` is the inside of ends, if it is a row of cells or an object, and
/// which. It is `Some(None)` for a list of anything else, and `None` until the text shows which.
fn group(text: &str) -> Option<Option<(usize, bool)>> {
    let (mut item_start, mut depth, mut is_object) = (0, 0, false);
    for (at, mark) in marks(text) {
        let item = text[item_start..at]
            .trim_start_matches(|c| is_filler(c) && !any_of("\"")(c))
            .trim_end();
        let inner = item.trim_matches(any_of("\""));
        let is_string = inner.len() < item.len()
            && (inner.len() > 3 || inner.len() == 3 && inner.contains([' ', ',']));
        let is_long_number = item.len() >= 4 && item.bytes().all(|byte| byte.is_ascii_digit());
        is_object |= mark == ':' && item_start == 0 && inner.len() < item.len();
        match mark {
            ']' if depth > 0 => depth -= 1,
            '[' if is_object => depth += 1,
            ']' if is_object => return Some(Some((at, true))),
            _ if is_object => {}
            '[' => return Some(None),
            _ if is_long_number || (is_string && !is_cell(inner)) => return Some(None),
            ']' => return Some(Some((at, false))),
            _ => {}
        }
        item_start = at;
    }
    None
}

/// The brackets (as `[` and `]`), commas, colons and line ends outside strings and comments.
fn marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut in_string, mut in_comment, mut is_escaped) = (false, false, false);
    text.char_indices().filter_map(move |(at, c)| {
        let (c, was_escaped) = (plain_char(c)?, core::mem::take(&mut is_escaped));
        match c {
            '\n' => {
                in_string = false;
                return (!core::mem::take(&mut in_comment)).then_some((at, c));
            }
            _ if in_comment || was_escaped => {}
            '\\' => is_escaped = in_string,
            '"' => in_string = !in_string,
            _ if in_string => {}
            '#' | '/' if starts_comment(text, at) => {
                in_comment = true;
                return Some((at, '\n'));
            }
            '[' | '(' | '{' => return Some((at, '[')),
            ']' | ')' | '}' => return Some((at, ']')),
            ',' | ':' => return Some((at, c)),
            _ => {}
        }
        None
    })
}

fn is_filler(c: char) -> bool {
    plain_char(c).is_none_or(|c| " \t\n,;\"&".contains(c))
}

/// Whether this text before a bracket is words or code, such as `np.array` or `new int`.
fn is_name(text: &str) -> bool {
    let mut words = text.split_whitespace();
    text.starts_with(char::is_alphabetic)
        && plain(text).all(|c| c.is_alphanumeric() || " _.!:<>".contains(c))
        && words.all(|word| !word.starts_with(char::is_numeric))
}
