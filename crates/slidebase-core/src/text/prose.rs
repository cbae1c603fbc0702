//! Tells words from a board, even a mistyped one. When in doubt a line is not prose, so that it
//! ends in an error and not in silence.

use super::{
    cells::is_cell,
    chars::{any_of, plain, without_comment},
};
use crate::limits::MAX_PACKED_CELLS;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_text(word: &&str) -> bool {
    word.chars().nth(1).is_some() && word.contains(char::is_alphabetic) && !is_cell(word)
}

/// Whether a line is a title, a label or the names of columns.
pub fn is_prose(line: &str) -> bool {
    let line = without_comment(line).trim();
    let texts = words(line).filter(is_text).count();
    let is_number = |word: &&str| word.starts_with(char::is_numeric) && is_cell(word);
    let starts_as_a_row =
        || line.starts_with(char::is_numeric) && words(line).filter(is_number).count() > texts;
    let fields = line.split([',', ';', '\t']).map(str::trim);
    let is_mostly_tiles = || 2 * fields.clone().filter(is_number).count() > fields.clone().count();
    let may_be_tiles = || starts_as_a_row() || is_mostly_tiles() || may_be_letter_tiles(line);
    texts > 0 && !(may_be_tiles() || holds_a_board(line) || opens_array(line) || is_moves(line))
}

/// Whether the text has six small numbers that differ, apart or in one word.
pub(super) fn holds_a_board(text: &str) -> bool {
    let has = |tile: usize| words(text).any(|word| word.parse() == Ok(tile));
    let digits_in = |word: &str| ('0'..='9').filter(|&digit| word.contains(digit)).count();
    let is_many = words(text).filter(|word| word.parse::<u8>().is_ok()).count() > MAX_PACKED_CELLS;
    is_many
        || words(text).any(|word| digits_in(word) >= 6)
        || (0..=MAX_PACKED_CELLS).filter(|&tile| has(tile)).count() >= 6
}

/// Whether a bracket in the text is followed by cells, by a string or by nothing.
pub(super) fn opens_array(text: &str) -> bool {
    text.split(any_of("[({")).skip(1).any(|inside| {
        let mut items = inside.split(any_of(", \";")).filter(|item| !item.is_empty());
        let first = [items.next(), items.next().map(|item| item.trim_end_matches(any_of("])}")))];
        inside.trim().is_empty() && text.trim_end().ends_with(any_of("[({"))
            || inside.starts_with(any_of("\""))
            || first.iter().all(|item| item.is_some_and(|it| it == "-" || is_cell(it)))
    })
}

/// Whether the text is four or more moves, and nothing else.
pub(super) fn is_moves(text: &str) -> bool {
    let letters = plain(text).filter(|c| !c.is_ascii_digit() && !" ,\"".contains(*c));
    letters.clone().count() >= 4 && letters.clone().all(|c| "dlruDLRU".contains(c))
}

/// Whether the line's letters could be a board, give or take a slip, or a row of one.
fn may_be_letter_tiles(line: &str) -> bool {
    let cells = plain(line).filter(|c| c.is_alphanumeric() || "*_.-".contains(*c));
    let count = cells.clone().count();
    let letters = cells.filter(|&c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x'));
    let one_case =
        letters.clone().all(char::is_uppercase) || letters.clone().all(char::is_lowercase);
    let slips = |tiles: usize| {
        let fits = |c: char| c.to_digit(36).is_some_and(|digit| (digit as usize) < tiles + 10);
        let is_repeat =
            |at, c: char| letters.clone().take(at).any(|it| it.eq_ignore_ascii_case(&c));
        letters.clone().enumerate().filter(|&(at, c)| !fits(c) || is_repeat(at, c)).count()
    };
    let has_blank = letters.clone().count() < count;
    count <= MAX_PACKED_CELLS + 1
        && ((one_case && slips(MAX_PACKED_CELLS - 1) == 0)
            || slips(count) <= usize::from(one_case || has_blank) && (has_blank || count > 4))
}
