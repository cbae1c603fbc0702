//! Tells words from a board, even a mistyped one. When in doubt a line is not prose, so that it
//! ends in an error and not in silence.

use super::{
    chars::{alphanumeric_words, any_of, is_quote, plain, without_comment},
    symbol::is_cell,
};
use crate::limits::{MAX_LETTER_CELLS, MAX_PACKED_CELLS};

/// A title may have a date or a few numbers, but hardly as many different ones as a 2x3 board.
const NUMBERS_OF_A_BOARD: usize = 6;

/// Fewer letters of `dlru` may well be a word or a row.
const FEWEST_MOVES: usize = 4;

/// Whether a line is a title, a label or the names of columns.
pub fn is_prose(line: &str) -> bool {
    let line = without_comment(line).trim();
    alphanumeric_words(line).any(is_text)
        && !may_be_number_tiles(line)
        && !may_be_letter_tiles(line)
        && !holds_a_board(line)
        && !opens_array(line)
        && !is_moves(line)
}

fn is_text(word: &str) -> bool {
    word.chars().nth(1).is_some() && word.contains(char::is_alphabetic) && !is_cell(word)
}

fn is_number_tile(word: &str) -> bool {
    word.starts_with(char::is_numeric) && is_cell(word)
}

/// Whether most of the line's words, or most of its fields, are numbers.
fn may_be_number_tiles(line: &str) -> bool {
    let texts = alphanumeric_words(line).filter(|word| is_text(word)).count();
    let numbers = alphanumeric_words(line).filter(|word| is_number_tile(word)).count();
    if line.starts_with(char::is_numeric) && numbers > texts {
        return true;
    }
    let fields = line.split([',', ';', '\t']);
    let number_fields = fields.clone().filter(|field| is_number_tile(field.trim())).count();
    2 * number_fields > fields.count()
}

/// Whether the line's letters could be a board, give or take a slip, or a row of one.
fn may_be_letter_tiles(line: &str) -> bool {
    let cells = plain(line).filter(|&c| c.is_alphanumeric() || "*_.-".contains(c));
    let cell_count = cells.clone().count();
    if cell_count > MAX_LETTER_CELLS + 1 {
        return false;
    }
    let letters = cells.filter(|&c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x'));
    let is_one_case =
        letters.clone().all(char::is_uppercase) || letters.clone().all(char::is_lowercase);
    // With the later letters, most short words would count as rows.
    let may_be_row = is_one_case && slips(letters.clone(), MAX_PACKED_CELLS - 1) == 0;
    if may_be_row {
        return true;
    }
    let has_blank = letters.clone().count() < cell_count;
    let allowed_slips = usize::from(is_one_case || has_blank);
    (has_blank || cell_count > 4) && slips(letters, cell_count) <= allowed_slips
}

/// How many of the letters are repeats, or lie beyond the first `tiles` of the alphabet.
fn slips(letters: impl Iterator<Item = char> + Clone, tiles: usize) -> usize {
    let mut slips = 0;
    for (at, letter) in letters.clone().enumerate() {
        let is_tile = letter.to_digit(36).is_some_and(|digit| (digit as usize) < 10 + tiles);
        let is_repeat = letters.clone().take(at).any(|other| other.eq_ignore_ascii_case(&letter));
        if !is_tile || is_repeat {
            slips += 1;
        }
    }
    slips
}

/// Whether the text has as many small numbers as a board, apart or in one word.
pub(super) fn holds_a_board(text: &str) -> bool {
    let words = alphanumeric_words(text);
    let numbers = words.clone().filter_map(|word| word.parse::<u8>().ok());
    if numbers.clone().count() > MAX_PACKED_CELLS {
        return true;
    }
    let different_digits = |word: &str| ('0'..='9').filter(|&digit| word.contains(digit)).count();
    if words.clone().any(|word| different_digits(word) >= NUMBERS_OF_A_BOARD) {
        return true;
    }
    let is_present = |&tile: &usize| numbers.clone().any(|number| usize::from(number) == tile);
    (0..=MAX_PACKED_CELLS).filter(is_present).count() >= NUMBERS_OF_A_BOARD
}

/// Whether a bracket in the text is followed by cells, by a string or by nothing.
pub(super) fn opens_array(text: &str) -> bool {
    let is_opening = any_of("[({");
    if text.trim_end().ends_with(is_opening) {
        return true;
    }
    let mut insides = text.split(is_opening).skip(1);
    insides.any(|inside| inside.starts_with(is_quote) || starts_with_two_cells(inside))
}

fn starts_with_two_cells(text: &str) -> bool {
    let mut items = text.split(any_of(", \";")).filter(|item| !item.is_empty());
    let Some(first) = items.next() else { return false };
    let Some(second) = items.next() else { return false };
    let second = second.trim_end_matches(any_of("])}"));
    [first, second].into_iter().all(|item| item == "-" || is_cell(item))
}

/// Whether the text is several moves, and nothing else.
pub(super) fn is_moves(text: &str) -> bool {
    let mut letters = plain(text).filter(|&c| !c.is_ascii_digit() && !" ,\"".contains(c));
    letters.clone().count() >= FEWEST_MOVES && letters.all(|c| "dlruDLRU".contains(c))
}
