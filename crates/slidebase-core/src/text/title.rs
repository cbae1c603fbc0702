//! Tells a title from a board, even a mistyped one. When in doubt a line is no title, so that it
//! ends in an error and not in silence.

use super::{
    draft::Draft, draft::Symbol, lex, plain_char, scan::without_declaration, without_comment,
};
use crate::limits::MAX_CELLS;

/// Whether a line above the first board is prose, or names of columns.
pub fn is_title(line: &str) -> bool {
    let line = without_comment(line).trim();
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_text = |word: &&str| {
        word.chars().count() > 1 && word.contains(char::is_alphabetic) && !lex::is_tile(word)
    };
    let numbers =
        words().filter_map(|word| word.parse::<u32>().ok()).filter(|&n| n as usize <= MAX_CELLS);
    let distinct_numbers = numbers.clone().fold(0_u32, |seen, n| seen | 1 << n).count_ones();
    let distinct_digits = |word: &str| ('0'..='9').filter(|&digit| word.contains(digit)).count();
    let starts_as_a_row =
        line.starts_with(char::is_numeric) && numbers.count() > words().filter(is_text).count();

    let holds_a_board = distinct_numbers >= 6 || words().any(|word| distinct_digits(word) >= 6);
    let fields = line.split([',', ';', '\t']).map(str::trim);
    let is_number = |field: &&str| field.starts_with(char::is_numeric) && lex::is_tile(field);
    let is_mostly_tiles = 2 * fields.clone().filter(is_number).count() > fields.count();
    let may_be_tiles = starts_as_a_row
        || is_mostly_tiles
        || holds_a_board
        || is_code(line)
        || may_be_letter_tiles(line);
    words().any(|word| is_text(&word)) && !may_be_tiles
}

/// Whether the line declares or opens an array.
fn is_code(line: &str) -> bool {
    let opens_array = |inside: &str| {
        let mut items = inside.split([',', ' ', '"', '\'', ';']).filter(|item| !item.is_empty());
        inside.trim().is_empty()
            || inside.starts_with(['"', '\''])
            || [items.next(), items.next()].iter().all(|i| i.is_some_and(lex::is_tile))
    };
    without_declaration(line) != line
        || line.starts_with("//")
        || line.split(['[', '(', '{']).skip(1).any(opens_array)
}

/// Whether the line's letters could be a board, give or take a slip, or a row of one.
fn may_be_letter_tiles(line: &str) -> bool {
    let marks = |c: &char| c.is_alphanumeric() || "*_.-".contains(*c);
    let cells = line.chars().filter_map(plain_char).filter(marks);
    let count = cells.clone().count();
    if count > MAX_CELLS + 1 {
        return false;
    }
    let letters = cells.clone().filter(|&c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x'));
    let one_case =
        letters.clone().all(char::is_uppercase) || letters.clone().all(char::is_lowercase);
    let slips = |tiles: usize| {
        let fits =
            |c: char| c.is_ascii() && usize::from(c.to_ascii_lowercase() as u8 - b'a') < tiles;
        let is_repeat = |at: usize, c: char| {
            letters.clone().take(at).any(|earlier| earlier.eq_ignore_ascii_case(&c))
        };
        letters.clone().enumerate().filter(|&(at, c)| !fits(c) || is_repeat(at, c)).count()
    };
    let has_blank = letters.clone().count() < count;
    (one_case && slips(MAX_CELLS - 1) == 0)
        || slips(count) <= usize::from(one_case || has_blank) && (has_blank || count > 4)
}

/// Whether a first line of letters alone, such as `goal` or `a,b,c`, names what `next` holds.
pub(super) fn names_columns(letters: &Draft, next: &Draft) -> bool {
    let could_be_hex = letters.letters() < 1 << 6
        && next.top().fits(letters.cells)
        && !letters.counts_from(Symbol::Letter(b'a'));
    next.letters() == 0 && !could_be_hex
}
