//! Reads one word as a cell.

use arrayvec::ArrayString;

use super::chars::plain;
use crate::{limits::MAX_CELLS, puzzle::Cause};

const BLANK_WORDS: [&str; 9] = ["*", ".", "null", "none", "nan", "nil", "blank", "gap", "empty"];

/// Room for a number as NumPy's `savetxt` writes it: `8.000000000000000000e+00`.
const LONGEST_CELL: usize = 32;

/// One cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Number(u16),
    Letter(u8),
    /// One of the usual ways to write the blank, other than 0.
    Blank,
    /// The blank. Beside a 0 it shows that the tiles start at 0.
    MinusOne,
    /// `x` or `X`: the blank, but on a 5x5 board of letters the last tile.
    LetterX(u8),
    /// The blank, but in a goal it becomes `AnyTile`.
    QuestionMark,
    /// A goal's `?`.
    AnyTile,
}

impl Symbol {
    /// The cell that a word names, or why it names none.
    pub fn read(word: &str) -> Result<Self, Cause> {
        let ascii = short_ascii(word);
        ascii.and_then(|ascii| Self::from_ascii(&ascii)).ok_or_else(|| why_no_cell(word))
    }

    fn from_ascii(word: &str) -> Option<Self> {
        match whole_number(word) {
            Some(-1) => return Some(Self::MinusOne),
            Some(number) => return number.try_into().ok().map(Self::Number),
            None => {}
        }
        let is_underscores = !word.is_empty() && word.bytes().all(|byte| byte == b'_');
        if is_underscores || BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) {
            return Some(Self::Blank);
        }
        match *word.as_bytes() {
            [letter @ (b'x' | b'X')] => Some(Self::LetterX(letter)),
            [letter] if letter.is_ascii_alphabetic() => Some(Self::Letter(letter)),
            _ => None,
        }
    }

    pub fn is_blank(self) -> bool {
        !matches!(self, Self::Number(1..) | Self::Letter(_) | Self::AnyTile)
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Self::Letter(_))
    }

    /// Whether the two name the same tile, or are both the blank.
    pub fn is_same_cell(self, other: Self) -> bool {
        match (self, other) {
            (Self::Letter(own), Self::Letter(other)) => own.eq_ignore_ascii_case(&other),
            (Self::MinusOne, Self::Number(0)) | (Self::Number(0), Self::MinusOne) => false,
            _ => self == other || (self.is_blank() && other.is_blank()),
        }
    }
}

/// Whether a word can be one cell of a board.
pub(super) fn is_cell(word: &str) -> bool {
    match Symbol::read(word) {
        Ok(Symbol::Number(number)) => usize::from(number) <= MAX_CELLS,
        Ok(_) => true,
        Err(_) => false,
    }
}

/// The word in ASCII, if it has such a form and is short enough for a cell.
fn short_ascii(word: &str) -> Option<ArrayString<LONGEST_CELL>> {
    let mut ascii = ArrayString::new();
    for c in plain(word) {
        if !c.is_ascii() {
            return None;
        }
        ascii.try_push(c).ok()?;
    }
    Some(ascii)
}

/// The value of `7`, `07`, `-1`, `7.0` or `7e+00`.
fn whole_number(word: &str) -> Option<i32> {
    if !word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if !word.contains(['.', '+']) {
        return word.parse().ok();
    }
    let value: f64 = word.parse().ok()?;
    let whole = value as i32;
    (f64::from(whole) == value).then_some(whole)
}

fn why_no_cell(word: &str) -> Cause {
    let sign = plain(word).find(|c| !c.is_ascii_alphanumeric());
    match sign.or_else(|| plain(word).find(|c| !c.is_ascii_digit())) {
        Some(found) => Cause::unexpected(found),
        None => Cause::HugeNumber,
    }
}
