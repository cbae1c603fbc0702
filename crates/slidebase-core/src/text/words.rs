//! Tells words from a board, even a mistyped one. When in doubt a line is not words, so that it ends in
//! an error and not in silence.

use alloc::string::String;

use super::{
    cells::Cells,
    chars::{CLOSING, OPENING, alphanumeric_words, is_balanced, plain, without_comment},
    symbol::is_cell,
};

/// A title may have a date or a few numbers, but hardly as many as a 2x3 board.
const NUMBERS_OF_A_BOARD: usize = 6;
/// Nor as many that stand alone as a 2x2 board has cells.
const FEWEST_CELLS: usize = 4;
/// Fewer letters of `dlru` may well be a word or a row.
const FEWEST_MOVES: usize = 4;

/// Whether a line, as it was typed, is a title or the names of columns.
pub fn is_prose(line: &str) -> bool {
    is_words(without_comment(&plain(line)))
}

/// The same, for plain text with no comment.
pub fn is_words(text: &str) -> bool {
    if !alphanumeric_words(text).any(is_text) {
        return false;
    }
    let items = text.split(|c| " \t,;|\"[](){}".contains(c)).filter(|item| !item.is_empty());
    let cells = items.clone().filter(|item| is_cell(item)).count();
    cells < FEWEST_CELLS
        && 2 * cells <= items.count()
        && is_balanced(text)
        && !may_hold_a_board(text)
        && !is_moves(text)
}

/// Whether a run of letters and digits is a word such as `level` or `t0`, and not cells such as `4x2`.
pub fn is_text(word: &str) -> bool {
    let letters =
        word.chars().filter(|c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x')).count();
    let length = word.chars().count();
    let is_mostly_letters = word.starts_with(char::is_alphabetic) || 2 * letters > length;
    letters > 0 && length > 1 && is_mostly_letters && !is_cell(word)
}

/// Whether a text has a board's worth of numbers or of digits, or its letters nearly make one.
pub fn may_hold_a_board(text: &str) -> bool {
    let different_digits = |word: &str| ('0'..='9').filter(|&digit| word.contains(digit)).count();
    let numbers = alphanumeric_words(text).filter(|word| word.parse::<u8>().is_ok()).count();
    numbers >= NUMBERS_OF_A_BOARD
        || alphanumeric_words(text).any(|word| different_digits(word) >= NUMBERS_OF_A_BOARD)
        || text.split(['"', ',']).chain([text]).any(resembles_a_board)
}

/// Whether a text, as it was typed, is a board of this many cells but for a slip or two.
pub fn resembles_board_of(text: &str, cells: usize) -> bool {
    let text = plain(text).replace(OPENING, " ").replace(CLOSING, " ").replace('|', " ");
    // One short row would keep the others from being read a character at a time.
    let characters: String = text.chars().filter(|&c| c.is_alphanumeric() || c == '*').collect();
    [text, characters].iter().any(|text| Cells::read(text).resemble_board_of(cells))
}

fn resembles_a_board(text: &str) -> bool {
    let cells = Cells::read(text);
    // With fewer cells, many short words would.
    let fewest_cells = if cells.has_blank() { FEWEST_CELLS } else { NUMBERS_OF_A_BOARD };
    let has_slips = [0, 1].iter().any(|left_out| cells.resemble_board_of(cells.len() + left_out));
    has_slips && (cells.len() >= fewest_cells || cells.is_sound())
}

/// Whether the text is several moves, and nothing else.
pub fn is_moves(text: &str) -> bool {
    let mut letters = text.chars().filter(|&c| !c.is_ascii_digit() && !" ,\"".contains(c));
    letters.clone().count() >= FEWEST_MOVES && letters.all(|c| "dlruDLRU".contains(c))
}
