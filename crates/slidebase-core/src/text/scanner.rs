//! Cuts text into pieces. Outside brackets a piece is a line, and inside them an item of a list.

use arrayvec::ArrayVec;

use super::{
    brackets::{self, Contents, Punctuation},
    chars::{any_of, is_filler, is_line_end, is_quote, plain, starts_comment, without_comment},
    label::{self, Role},
};
use crate::{limits::MAX_NESTING, puzzle::Cause};

/// What the scanner finds. A `depth` is the number of lists that something is in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'a> {
    /// What may be a board or a row.
    Cells {
        text: &'a str,
        depth: u8,
    },
    /// Something in a board's place that is none, such as an object with keys.
    NoBoard {
        cause: Cause,
        depth: u8,
    },
    /// The end of the list whose items had this depth.
    EndOfList {
        depth: u8,
    },
    /// A line of words.
    Prose(&'a str),
    Label(&'a str),
    /// A comment, with the sign that starts it.
    Comment(&'a str),
    /// Something wrong with the text as a whole.
    Fault(Cause),
}

/// The pieces in the next few bytes of a text.
pub(super) struct Scanned<'a> {
    pub bytes: usize,
    /// At most a comment or a label, some cells, and a fault.
    pub pieces: ArrayVec<Piece<'a>, 3>,
}

impl<'a> Scanned<'a> {
    fn nothing(bytes: usize) -> Self {
        Self { bytes, pieces: ArrayVec::new() }
    }

    pub fn one(bytes: usize, piece: Piece<'a>) -> Self {
        Self { bytes, pieces: [piece].into_iter().collect() }
    }
}

/// The first line of a text, or what is left of it.
pub(super) struct Line<'a> {
    /// The part before any comment.
    pub code: &'a str,
    comment: &'a str,
    /// Its length, with its ending.
    pub bytes: usize,
}

impl<'a> Line<'a> {
    /// `None` if the line has not ended. One with a bracket need not, since a list may be of any length.
    fn first_of(text: &'a str, is_all: bool) -> Option<Self> {
        let ending = text.char_indices().find(|&(_, c)| is_line_end(c));
        let (line, bytes) = match ending {
            Some((at, ending)) => (&text[..at], at + ending.len_utf8()),
            None => (text, text.len()),
        };
        let code = without_comment(line);
        let is_ready = ending.is_some() || is_all || code.contains(any_of("[({"));
        is_ready.then_some(Self { code, comment: &line[code.len()..], bytes })
    }

    fn has_nul(&self) -> bool {
        self.code.contains('\0') || self.comment.contains('\0')
    }
}

/// Scans text that may arrive in parts. `is_all` says that no more follows.
#[derive(Debug, Default)]
pub(super) struct Scanner {
    /// The number of brackets that are open.
    depth: u8,
    /// Whether nothing has come since the last bracket opened.
    is_list_new: bool,
    is_mid_line: bool,
}

impl Scanner {
    /// Whether the next text starts a line, outside all brackets.
    pub fn is_at_rest(&self) -> bool {
        self.depth == 0 && !self.is_mid_line
    }

    /// Forgets the start of a line whose rest the caller has skipped.
    pub fn end_line(&mut self) {
        self.is_mid_line = false;
    }

    pub fn is_in_list(&self) -> bool {
        self.depth > 0
    }

    /// The line of text that starts here, outside all brackets. The caller may take it whole.
    pub fn whole_line<'a>(&self, text: &'a str, is_all: bool) -> Option<Line<'a>> {
        if !self.is_at_rest() {
            return None;
        }
        Line::first_of(text, is_all).filter(|line| !line.has_nul())
    }

    /// The pieces at the start of the text, or `None` if more must come first.
    pub fn scan<'a>(&mut self, text: &'a str, is_all: bool) -> Option<Scanned<'a>> {
        let mut scanned = if self.is_in_list() {
            self.scan_list(text, is_all)?
        } else {
            self.scan_line(&Line::first_of(text, is_all)?)
        };
        if text[..scanned.bytes].contains('\0') {
            scanned.pieces.push(Piece::Fault(Cause::Nul));
        }
        Some(scanned)
    }

    /// Takes a label, or a line up to its first bracket.
    fn scan_line<'a>(&mut self, line: &Line<'a>) -> Scanned<'a> {
        if line.has_nul() {
            return Scanned::nothing(line.bytes);
        }
        if let Some(found) = label::find(line.code) {
            self.is_mid_line = true;
            let mut scanned = Scanned::nothing(line.code.len() - found.after.len());
            if !found.before.is_empty() {
                let text = found.before.trim_end_matches(is_filler);
                scanned.pieces.push(Piece::Cells { text, depth: 0 });
            }
            scanned.pieces.push(Piece::Label(found.label));
            return scanned;
        }
        if let Some((at, bracket)) = line.code.match_indices(any_of("[({")).next() {
            self.is_mid_line = true;
            self.open_list();
            let pieces = piece_before_bracket(&line.code[..at]).into_iter().collect();
            return Scanned { bytes: at + bracket.len(), pieces };
        }

        let mut scanned = Scanned::nothing(line.bytes);
        let has_cells = !line.code.chars().all(is_filler);
        let has_comment = !line.comment.is_empty();
        let is_lone_sign = !has_cells && line.comment == "#";
        if has_comment && !is_lone_sign {
            scanned.pieces.push(Piece::Comment(line.comment));
        }
        // An empty line counts, since it may separate two grids. A comment does not.
        let is_empty_line = !self.is_mid_line && !has_comment;
        if has_cells || is_empty_line {
            let text = if has_comment { line.code.trim_end_matches(' ') } else { line.code };
            scanned.pieces.push(Piece::Cells { text, depth: 0 });
        }
        self.is_mid_line = false;
        scanned
    }

    /// Takes a bracket, an item of a list, or all the cells between two brackets.
    fn scan_list<'a>(&mut self, text: &'a str, is_all: bool) -> Option<Scanned<'a>> {
        let first = text.chars().next()?;
        if is_filler(first) && !is_quote(first) {
            return Some(Scanned::nothing(first.len_utf8()));
        }
        if starts_comment(text, 0) {
            let end = text.find(is_line_end).or(is_all.then_some(text.len()))?;
            return Some(Scanned::nothing(end));
        }
        if !self.is_list_new {
            return self.scan_item(text);
        }
        let depth = self.depth - 1;
        let (end, piece) = match brackets::contents(text)? {
            Contents::List => return self.scan_item(text),
            Contents::Object { end } => (end, Piece::NoBoard { cause: Cause::Object, depth }),
            Contents::Cells { end } => {
                let text = text[..end].trim_end_matches([',', ' ', '\r', '\n']);
                (end, Piece::Cells { text, depth })
            }
        };
        self.depth = depth;
        self.is_list_new = false;
        let bracket = text[end..].chars().next()?;
        Some(Scanned::one(end + bracket.len_utf8(), piece))
    }

    /// Takes a bracket, or an item up to the punctuation after it.
    fn scan_item<'a>(&mut self, text: &'a str) -> Option<Scanned<'a>> {
        let (end, mark) =
            brackets::punctuation(text).find(|&(_, mark)| mark != Punctuation::Colon)?;
        let item = &text[..end];
        let bytes = end.max(text.chars().next()?.len_utf8());
        let depth = self.depth;
        self.is_list_new = false;
        Some(match (item, mark) {
            ("", Punctuation::Open) if depth == MAX_NESTING => {
                Scanned::one(bytes, Piece::Fault(Cause::TooDeep))
            }
            ("", Punctuation::Open) => {
                self.open_list();
                Scanned::nothing(bytes)
            }
            ("", Punctuation::Close) => {
                self.depth -= 1;
                Scanned::one(bytes, Piece::EndOfList { depth })
            }
            (name, Punctuation::Open) if is_code(name) => {
                // The `[]` of `new int[]{1, 2}` is part of the code, and no empty item.
                let after_code = text[bytes..].trim_start_matches("[]");
                Scanned::nothing(text.len() - after_code.len())
            }
            (item, _) if is_keyword_argument(item) => Scanned::nothing(bytes),
            (text, _) => Scanned::one(bytes, Piece::Cells { text, depth }),
        })
    }

    fn open_list(&mut self) {
        self.depth += 1;
        self.is_list_new = true;
    }
}

/// What stands before a line's first bracket. Code is dropped, unless it names a goal.
fn piece_before_bracket(text: &str) -> Option<Piece<'_>> {
    let text = text.trim_start_matches(is_filler);
    if text.is_empty() {
        return None;
    }
    if !is_code(text) {
        return Some(Piece::Cells { text, depth: 0 });
    }
    (Role::of(text) == Role::Goal).then_some(Piece::Label(text))
}

/// Whether this text before a bracket is words or code, such as `np.array`, `vec!` or `new int`.
fn is_code(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && plain(text).all(|c| c.is_alphanumeric() || " _.!:<>".contains(c))
        && !text.split_whitespace().any(|word| word.starts_with(char::is_numeric))
}

/// Such as `dtype=int8`.
fn is_keyword_argument(item: &str) -> bool {
    item.split_once('=').is_some_and(|(name, _)| is_code(name))
}
