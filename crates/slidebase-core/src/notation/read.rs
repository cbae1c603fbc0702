//! Reading moves in each notation.

use core::iter::Peekable;

use super::style::Notation;
use crate::{
    Direction, Grid, InputError,
    puzzle::{Alphabet, Cause},
    text::plain_char,
};

/// One move as it was written.
#[derive(Clone, Copy)]
pub(super) enum Written {
    /// The blank's direction, and the number of cells that it crosses.
    Steps(Direction, u32),
    /// The tile to slide.
    Label(u32),
}

/// What separates moves in lists of the usual kinds, beside white space.
const SEPARATORS: &str = ",;[](){}\"'`|.->=";
/// Follows an arrow to make it an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// In the order of `Direction`.
const WORDS: [&str; 4] = ["down", "left", "right", "up"];
const ARROWS: [&str; 4] = ["↓⬇⇩⇓", "←⬅⇦⇐", "→➡⇨⇒", "↑⬆⇧⇑"];

const CLAIMS_OF_NO_PATH: [&str; 5] =
    ["unsolvable", "No solution", "This puzzle is not solvable", "Impossible", "-1"];

/// A direction as `Notation::Words` writes it.
pub(super) fn word(direction: Direction) -> &'static str {
    WORDS[direction as usize]
}

/// Whether an answer says that there is no path, in the words of any judge.
pub(super) fn claims_unsolvable(answer: &str) -> bool {
    CLAIMS_OF_NO_PATH.iter().any(|claim| says(answer, claim))
}

/// Whether an answer is these words, whatever their case and the quotes or full stop around them.
pub fn says(answer: &str, words: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || ".\"'".contains(c));
        bare.chars().flat_map(char::to_lowercase)
    }
    letters(answer).eq(letters(words))
}

/// Refuses moves with bytes that could not be decoded. An arrow may be lost in them.
pub fn refuse_undecoded(moves: &str) -> Result<(), InputError> {
    if moves.contains(char::REPLACEMENT_CHARACTER) { Err(Cause::NotUtf8.into()) } else { Ok(()) }
}

/// The moves in a text. Labels are those of `start`.
pub(super) fn read<'a>(
    text: &'a str,
    notation: Notation,
    start: Option<&Grid>,
) -> impl Iterator<Item = Result<Written, Cause>> + use<'a> {
    let has_names =
        notation == Notation::Labels || text.contains(|c: char| c.is_ascii_alphabetic());
    let moves = MoveReader {
        chars: text.chars().filter_map(plain_char).peekable(),
        notation,
        alphabet: start.map_or(Alphabet::Numbers, |start| start.alphabet),
        are_labels_digits: start.is_some_and(|start| start.tiles().iter().all(|&tile| tile < 10)),
        has_names,
        does_arrow_separate: has_names && is_each_arrow_between_names(text),
        is_numbered_list: false,
    };
    let undecoded = refuse_undecoded(text).err().map(|error| Err(error.into()));
    undecoded.into_iter().chain(moves)
}

/// In `U → L` the arrow only says "then".
fn is_each_arrow_between_names(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric();
    text.match_indices('→').all(|(at, arrow)| {
        let before = text[..at].trim_end();
        let after = text[at + arrow.len()..].trim_start();
        before.ends_with(is_name) && after.starts_with(is_name)
    })
}

struct MoveReader<C: Iterator<Item = char>> {
    chars: Peekable<C>,
    notation: Notation,
    alphabet: Alphabet,
    /// Where no tile has two digits, labels need nothing between them.
    are_labels_digits: bool,
    /// Whether the moves are letters, words or labels, and not arrows.
    has_names: bool,
    does_arrow_separate: bool,
    /// Whether an item has had a number before it, as in `1. up`.
    is_numbered_list: bool,
}

impl<C: Iterator<Item = char> + Clone> Iterator for MoveReader<C> {
    type Item = Result<Written, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.skip_separators();
            let first = *self.chars.peek()?;
            if self.notation == Notation::Labels {
                return Some(self.label(first));
            }
            if !first.is_ascii_digit() {
                return Some(self.steps(first));
            }
            self.number();
            if !self.is_after_item_number() {
                return Some(Err(Cause::StrayCount));
            }
            self.chars.next();
            self.is_numbered_list = true;
        }
    }
}

impl<C: Iterator<Item = char> + Clone> MoveReader<C> {
    fn skip_separators(&mut self) {
        let does_arrow_separate = self.does_arrow_separate;
        let is_separator = |&c: &char| {
            c.is_whitespace()
                || SEPARATORS.contains(c)
                || c == EMOJI_SELECTOR
                || (c == '→' && does_arrow_separate)
        };
        while self.chars.next_if(is_separator).is_some() {}
    }

    /// Reads the label that starts with `first`.
    fn label(&mut self, first: char) -> Result<Written, Cause> {
        if let Some(number) = self.number() {
            return Ok(Written::Label(self.alphabet.tile_numbered(number)));
        }
        self.chars.next();
        let tile = if first.is_ascii_alphabetic() { self.alphabet.tile(first as u8) } else { None };
        tile.map(Written::Label).ok_or(Cause::NotALabel { found: first })
    }

    /// Reads the letter, word or arrow that starts with `first`, and its repeat count.
    fn steps(&mut self, first: char) -> Result<Written, Cause> {
        self.chars.next();
        let named = direction_of(first).ok_or(Cause::NotAMove { found: first })?;
        self.skip_if_next(&word(named)[1..]);
        let count = self.number();
        if self.has_names && !first.is_ascii() {
            return Err(Cause::ArrowAmongNames);
        }
        if self.is_numbered_list && count.is_some() && self.is_after_item_number() {
            return Err(Cause::CountOrItem);
        }
        if count == Some(0) {
            return Err(Cause::StrayCount);
        }
        let direction = if self.notation == Notation::Tile { named.opposite() } else { named };
        Ok(Written::Steps(direction, count.unwrap_or(1)))
    }

    /// Skips these lower-case letters if they come next, in either case.
    fn skip_if_next(&mut self, letters: &str) {
        let mut ahead = self.chars.clone();
        for letter in letters.chars() {
            if ahead.next().map(|c| c.to_ascii_lowercase()) != Some(letter) {
                return;
            }
        }
        self.chars = ahead;
    }

    /// Reads a number, if one is next. One that is too large becomes the largest.
    fn number(&mut self) -> Option<u32> {
        let is_one_digit = self.notation == Notation::Labels && self.are_labels_digits;
        let mut number = self.digit()?;
        // A leading 0, as in `07`, is no label unless the tiles start at 0.
        let is_zero_a_label = self.alphabet == Alphabet::NumbersFromZero;
        while !is_one_digit || (number == 0 && !is_zero_a_label) {
            let Some(digit) = self.digit() else { break };
            number = number.saturating_mul(10).saturating_add(digit);
        }
        Some(number)
    }

    fn digit(&mut self) -> Option<u32> {
        self.chars.next_if(char::is_ascii_digit)?.to_digit(10)
    }

    /// Whether the number just read is followed as an item's is: by `.`, `)` or `:`, and then more.
    fn is_after_item_number(&self) -> bool {
        let mut ahead = self.chars.clone();
        let sign = ahead.next();
        matches!(sign, Some('.' | ')' | ':')) && ahead.next().is_some()
    }
}

/// The direction that a letter or an arrow names.
fn direction_of(c: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| {
        direction.letter() == c.to_ascii_lowercase() || ARROWS[direction as usize].contains(c)
    })
}
