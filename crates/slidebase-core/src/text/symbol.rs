//! Reads one word as a cell.

use crate::{limits::MAX_CELLS, puzzle::Cause};

const BLANK_WORDS: [&str; 12] =
    ["*", ".", "-", "--", "null", "none", "nan", "nil", "blank", "gap", "empty", "space"];

/// One cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Number(u16),
    /// In the case that it was written in.
    Letter(u8),
    /// One of the usual ways to write the blank, other than 0 and `x`.
    Blank,
    /// The blank. Beside a 0 it shows that the tiles start at 0.
    MinusOne,
    /// Any other character by itself. It is the blank if nothing else is.
    Sign(char),
    /// A word that is no cell, with the character at fault, unless it is too large a number.
    Unreadable(Option<char>),
}

impl Symbol {
    pub fn read(word: &str) -> Self {
        match whole_number(word) {
            Some(-1) => return Self::MinusOne,
            Some(number @ 0..) => {
                return number.try_into().map_or(Self::Unreadable(None), Self::Number);
            }
            _ => {}
        }
        let is_underscores = word.bytes().all(|byte| byte == b'_');
        if is_underscores || BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) {
            return Self::Blank;
        }
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (Some(letter), None) if letter.is_ascii_alphabetic() => Self::Letter(letter as u8),
            (Some(sign), None) if !sign.is_control() && !"=#".contains(sign) => Self::Sign(sign),
            _ => {
                let sign = word.chars().find(|c| !c.is_ascii_alphanumeric());
                Self::Unreadable(sign.or_else(|| word.chars().find(|c| !c.is_ascii_digit())))
            }
        }
    }

    /// Whether it is a tile, or a usual way to write the blank.
    pub fn is_cell(self) -> bool {
        match self {
            Self::Number(number) => usize::from(number) <= MAX_CELLS,
            Self::Letter(_) | Self::Blank | Self::MinusOne => true,
            Self::Sign(_) | Self::Unreadable(_) => false,
        }
    }

    /// The same, with a letter in lower case.
    pub fn folded(self) -> Self {
        if let Self::Letter(letter) = self {
            Self::Letter(letter.to_ascii_lowercase())
        } else {
            self
        }
    }

    pub fn fault(self) -> Option<Cause> {
        match self {
            Self::Unreadable(Some('=')) => Some(Cause::Wall),
            Self::Unreadable(Some(found)) => Some(Cause::Unexpected { found }),
            Self::Unreadable(None) => Some(Cause::HugeNumber),
            _ => None,
        }
    }
}

pub fn is_cell(word: &str) -> bool {
    Symbol::read(word).is_cell()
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
