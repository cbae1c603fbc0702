//! Reading moves in each notation.

use alloc::vec::Vec;

use super::{
    boards,
    markup::{bare, unmarked},
    style::Notation,
    write::word,
};
use crate::{
    Direction, Grid, Metric,
    puzzle::{Alphabet, Cause},
};

/// One move as it was written.
#[derive(Clone, Copy)]
pub enum Written {
    /// The blank's direction, and the number of cells that it crosses.
    Steps(Direction, u32),
    /// The tile to slide.
    Label(u32),
    /// A board that no move leads to.
    Jump,
}

/// What separates moves in lists of the usual kinds, and what emphasises them.
const SEPARATORS: &str = ",;:[](){}\"|.!->=*_$";
const JOINING_WORDS: [&str; 4] = ["step", "move", "then", "and"];

/// In the order of `Direction`.
const ARROWS: [&str; 4] = ["↓⬇⇩⇓", "←⬅⇦⇐", "→➡⇨⇒", "↑⬆⇧⇑"];

const CLAIMS_OF_NO_PATH: [&str; 7] = [
    "unsolvable",
    "No solution",
    "This puzzle is not solvable",
    "Impossible",
    "None",
    "null",
    "-1",
];

/// Whether an answer says that there is no path, in the words of any judge.
pub fn claims_unsolvable(answer: &str, notation: Notation) -> bool {
    let may_be_move = |claim: &str| match notation {
        Notation::Letters(letters) => {
            letters.at_start_of(claim).is_some_and(|(_, bytes)| bytes == claim.len())
        }
        _ => false,
    };
    let Some(words) = unmarked(answer) else { return false };
    CLAIMS_OF_NO_PATH.iter().any(|claim| words.eq_ignore_ascii_case(claim) && !may_be_move(claim))
}

pub fn is_joining_word(word: &str) -> bool {
    JOINING_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The moves in a text. Labels and boards need the `start`.
pub fn read(
    text: &str,
    notation: Notation,
    start: Option<&Grid>,
    metric: Metric,
) -> Result<Vec<Written>, Cause> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Cause::NotUtf8);
    }
    let text = bare(text);
    let start = match (notation, start) {
        (Notation::Labels | Notation::Boards, None) => return Err(Cause::LabelsAlone),
        (Notation::Boards, Some(start)) => return boards::read(&text, start, metric),
        _ => start,
    };
    let reader = MoveReader {
        rest: &text,
        notation,
        alphabet: start.map_or(Alphabet::Numbers, |start| start.alphabet),
        are_labels_digits: start.is_some_and(|start| start.numbers().all(|tile| tile < 10)),
        moves: Vec::new(),
        arrows: Vec::new(),
        items: 0,
    };
    reader.read_all()
}

struct MoveReader<'a> {
    rest: &'a str,
    notation: Notation,
    alphabet: Alphabet,
    /// Where no tile has two digits, labels need nothing between them.
    are_labels_digits: bool,
    moves: Vec<Written>,
    /// Which of the moves were arrows, and whether each of those could mean "then".
    arrows: Vec<(usize, bool)>,
    /// How many items have had a number before them, as in `1. up`.
    items: u32,
}

impl<'a> MoveReader<'a> {
    fn read_all(mut self) -> Result<Vec<Written>, Cause> {
        let has_arrow = self.rest.contains('→');
        while let Some(first) = self.rest.chars().next() {
            if self.skip_joining_word() || self.skip_item_number() {
                continue;
            }
            if self.is_separator(first) {
                self.rest = &self.rest[first.len_utf8()..];
                continue;
            }
            let written = self.next_move(first)?;
            if self.joining_word().is_some() && first.is_ascii_alphabetic() {
                // `land` and `rand` are words of their own.
                return Err(Cause::NotAMove { found: self.rest.chars().next().unwrap_or(first) });
            }
            self.moves.push(written);
            // NumPy prints 7 as `7.0`.
            let after_zero =
                self.rest.strip_prefix(".0").filter(|rest| !rest.starts_with(char::is_numeric));
            self.rest = after_zero.filter(|_| self.may_number_be_move()).unwrap_or(self.rest);
        }
        if has_arrow && self.moves.is_empty() {
            return Err(Cause::ArrowAmongNames);
        }
        self.without_arrows_between_names()
    }

    fn is_separator(&self, c: char) -> bool {
        let is_sign = c.is_whitespace() || SEPARATORS.contains(c);
        match &self.notation {
            Notation::Letters(letters) => {
                (is_sign || c == '→') && letters.at_start_of(self.rest).is_none()
            }
            Notation::Labels => is_sign || c == '→',
            _ => is_sign,
        }
    }

    /// A word such as `then`, if one is next, and the text after it.
    fn joining_word(&self) -> Option<(&'a str, &'a str)> {
        const LONGEST: usize = "step".len();
        let length =
            self.rest.bytes().take(LONGEST + 1).take_while(u8::is_ascii_alphabetic).count();
        Some(self.rest.split_at(length)).filter(|(word, _)| is_joining_word(word))
    }

    /// Skips a word such as `then`, or `Step` with its number.
    fn skip_joining_word(&mut self) -> bool {
        let Some((word, after)) = self.joining_word() else { return false };
        self.rest = after.trim_start_matches([' ', '#']);
        // `move 1 left` names a tile, but `step 1 left` is the first step.
        let (digits, after_digits) = self.digits();
        let has_dash = after_digits.starts_with(" - ");
        if !self.skip_item_number()
            && (has_dash || word.eq_ignore_ascii_case("step"))
            && self.is_next_item(digits)
        {
            self.rest = after_digits;
            self.items += 1;
        }
        true
    }

    /// Skips such as `1.`, `2)` or `3:`, if more follows.
    fn skip_item_number(&mut self) -> bool {
        let (digits, after) = self.digits();
        if digits.is_empty() {
            return false;
        }
        let marked = after.trim_start_matches('*').strip_prefix(['.', ')', ':']);
        let rest = if self.may_number_be_move() {
            // It must then be the next in order, and have a move after it on its line.
            let has_move = |rest: &&str| {
                let item = rest.trim_start_matches([' ', '*']);
                item.len() < rest.len() && item.starts_with(char::is_alphanumeric)
            };
            marked.filter(has_move).filter(|_| self.is_next_item(digits))
        } else {
            marked.or(after.strip_prefix(" - ").filter(|_| self.is_next_item(digits)))
        };
        let Some(rest) = rest.filter(|rest| !rest.is_empty()) else { return false };
        self.rest = rest;
        self.items += 1;
        true
    }

    fn may_number_be_move(&self) -> bool {
        match &self.notation {
            Notation::Letters(letters) => letters.have_digits(),
            notation => *notation == Notation::Labels,
        }
    }

    /// Whether a numbered list starts with these digits, or goes on with them.
    fn is_next_item(&self, digits: &str) -> bool {
        let is_in_turn = if self.items == 0 {
            self.moves.is_empty()
        } else {
            self.moves.len() >= self.items as usize
        };
        is_in_turn && digits.parse() == Ok(self.items + 1)
    }

    /// The digits that are next, if they are few enough for a number, and the text after them.
    fn digits(&self) -> (&'a str, &'a str) {
        const MOST_DIGITS: usize = 12;
        self.rest
            .split_at(self.rest.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count())
    }

    /// Reads a number, if one is next. One that is too large becomes the largest.
    fn number(&mut self) -> Option<u32> {
        let (digits, after) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = after;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn next_move(&mut self, first: char) -> Result<Written, Cause> {
        let direction = match self.notation {
            Notation::Labels => return self.label(first),
            Notation::Letters(letters) => {
                let (direction, bytes) =
                    letters.at_start_of(self.rest).ok_or(Cause::NotALetter { found: first })?;
                self.rest = &self.rest[bytes..];
                if letters.have_digits() {
                    return Ok(Written::Steps(direction, 1));
                }
                direction
            }
            Notation::Tile => self.direction(first)?.opposite(),
            _ => self.direction(first)?,
        };
        let count = self.number();
        let may_be_item = self
            .rest
            .strip_prefix(['.', ')', ':'])
            .is_some_and(|rest| !rest.is_empty() && !rest.starts_with('\n'));
        match count {
            Some(0) => Err(Cause::StrayCount),
            Some(_) if self.items > 0 && may_be_item => Err(Cause::CountOrItem),
            _ => Ok(Written::Steps(direction, count.unwrap_or(1))),
        }
    }

    /// Reads the letter, word or arrow that starts with `first`.
    fn direction(&mut self, first: char) -> Result<Direction, Cause> {
        let is_named = |direction: &Direction| {
            direction.letter() == first.to_ascii_lowercase()
                || ARROWS[*direction as usize].contains(first)
        };
        let fault = if first.is_ascii_digit() {
            Cause::StrayCount
        } else {
            Cause::NotAMove { found: first }
        };
        let direction = Direction::ALL.into_iter().find(is_named).ok_or(fault)?;
        if !first.is_ascii() {
            self.arrows.push((self.moves.len(), first == '→'));
        }
        let name = word(direction);
        let is_word =
            self.rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        self.rest = &self.rest[if is_word { name.len() } else { first.len_utf8() }..];
        Ok(direction)
    }

    /// Reads the label that starts with `first`.
    fn label(&mut self, first: char) -> Result<Written, Cause> {
        let unknown = Cause::NotALabel { found: first };
        if !first.is_ascii_digit() {
            self.rest = &self.rest[first.len_utf8()..];
            let tile = first.is_ascii_alphabetic().then(|| self.alphabet.tile(first as u8));
            return tile.flatten().map(Written::Label).ok_or(unknown);
        }
        // A leading 0, as in `07`, is no label unless the tiles start at 0.
        let is_padded = first == '0' && self.alphabet != Alphabet::NumbersFromZero;
        let (digits, _) = self.digits();
        let length = if self.are_labels_digits {
            digits.len().min(1 + usize::from(is_padded))
        } else {
            digits.len()
        };
        self.rest = &self.rest[length..];
        let tile =
            digits[..length].parse().ok().and_then(|number| self.alphabet.tile_numbered(number));
        Ok(Written::Label(tile.unwrap_or(u32::MAX)))
    }

    /// In `U → L` the arrow only says "then". Any other arrow among names could be a move or a sign.
    fn without_arrows_between_names(mut self) -> Result<Vec<Written>, Cause> {
        if self.arrows.is_empty() || self.arrows.len() == self.moves.len() {
            return Ok(self.moves);
        }
        let are_between_names = self
            .arrows
            .iter()
            .all(|&(at, says_then)| says_then && at > 0 && at + 1 < self.moves.len())
            && self.arrows.windows(2).all(|pair| pair[1].0 > pair[0].0 + 1);
        if !are_between_names {
            return Err(Cause::ArrowAmongNames);
        }
        let mut arrows = self.arrows.iter().map(|&(at, _)| at).peekable();
        let mut places = 0..;
        self.moves.retain(|_| arrows.next_if_eq(&places.next().unwrap_or(0)).is_none());
        Ok(self.moves)
    }
}
