//! Splits a piece of text into rows of cells.

use super::{
    chars::{any_of, is_line_end, plain},
    raw_board::{Alignment, RawBoard},
    symbol::{Symbol, is_cell},
    tokens::{Syntax, Token},
};
use crate::{
    limits::{MAX_PACKED_CELLS, MAX_SIDE},
    puzzle::{Sides, TileSet},
};

/// The separators that can end a row, from the weakest.
const ROW_ENDS: &str = ";|/\n";
const ROW_ENDS_WITHIN_A_LINE: &str = ";|/";

/// The cells of a piece, with each word as one cell or, if it looks so, as a row: `123 456 780`.
pub(super) fn read(text: &str, tile_set: TileSet) -> RawBoard {
    let by_words = read_words(text, tile_set);
    if by_words.is_empty() {
        return by_words;
    }
    let words = Syntax::of(text, ROW_ENDS).words(text);
    if words.clone().any(|word| plain(word).nth(1).is_none()) {
        return by_words;
    }

    let by_characters = read_characters(text, tile_set);
    if words.clone().count() == 1 {
        let is_word_for_blank = by_words.fault.is_none()
            && matches!(by_words.symbols(), [Symbol::Blank | Symbol::MinusOne]);
        return if is_word_for_blank { by_words } else { by_characters };
    }
    if !words.clone().all(is_cell) {
        return by_characters;
    }
    // `12 30` is two rows, but `03 12` and `21 35` are two tiles.
    let is_small_tile = |symbol: &Symbol| match *symbol {
        Symbol::Number(tile) => usize::from(tile) <= MAX_PACKED_CELLS,
        _ => false,
    };
    let may_be_rows = !by_words.symbols().iter().all(is_small_tile) || text.contains(any_of("/|"));
    if may_be_rows && by_characters.tiles(None).is_ok() { by_characters } else { by_words }
}

/// The cells of a piece whose every word is one cell.
pub(super) fn read_words(text: &str, tile_set: TileSet) -> RawBoard {
    let board = read_rows(text, ROW_ENDS, tile_set);
    let is_ragged = board.rows().windows(2).any(|pair| pair[0].width != pair[1].width);
    if is_ragged && text.contains(is_line_end) {
        // An array that was wrapped to fit the page.
        return read_rows(text, ROW_ENDS_WITHIN_A_LINE, tile_set);
    }
    board
}

fn read_rows(text: &str, row_ends: &'static str, tile_set: TileSet) -> RawBoard {
    let mut board = RawBoard::new(tile_set);
    if is_horizontal_rule(text) {
        return board;
    }
    let text = without_frame(text);
    let syntax = Syntax::of(text, row_ends);
    let mut alignment = Some(Alignment::default());
    let mut row = OpenRow::default();
    for token in syntax.tokens(text) {
        match token {
            Token::Word { text: word, column } => {
                row.begin_cell(&mut board);
                push_word(&mut board, word);
                alignment = alignment.and_then(|row| row.with_cell(column, plain(word).count()));
            }
            Token::Separator(separator) if syntax.ends_row(separator) => {
                row.end(&mut board);
                row = OpenRow::default();
                alignment = None;
            }
            Token::Separator(_) => {
                row.end_cell();
                alignment = None;
            }
        }
    }
    row.end(&mut board);
    board.last_row().alignment = alignment;
    note_spelling(&mut board, text, syntax);
    board
}

/// Finds the empty cells of the row that is being read.
#[derive(Default)]
struct OpenRow {
    has_begun: bool,
    /// Whether a word has come since the last separator.
    is_in_cell: bool,
    /// The empty cells since the last word.
    gaps: usize,
}

impl OpenRow {
    fn begin_cell(&mut self, board: &mut RawBoard) {
        if !self.has_begun {
            board.height += 1;
        }
        for _ in 0..self.gaps {
            board.push_gap();
        }
        *self = Self { has_begun: true, is_in_cell: true, gaps: 0 };
    }

    fn end_cell(&mut self) {
        if !self.is_in_cell {
            self.gaps += 1;
        }
        self.is_in_cell = false;
    }

    fn end(&self, board: &mut RawBoard) {
        if self.has_begun && !self.is_in_cell {
            board.push_gap();
        }
    }
}

/// Whether the text is a line of a table's frame, such as `+---+---+`.
fn is_horizontal_rule(text: &str) -> bool {
    text.len() > 2 && plain(text).all(|c| "-+=|:_ ,;\t\"".contains(c))
}

/// A table's row without the bars at its two ends.
fn without_frame(text: &str) -> &str {
    let after_bar = text.trim().strip_prefix(any_of("|"));
    after_bar.and_then(|rest| rest.strip_suffix(any_of("|"))).unwrap_or(text)
}

/// The cells of a piece whose every word is a row, and every character a cell.
fn read_characters(text: &str, tile_set: TileSet) -> RawBoard {
    let mut board = RawBoard::new(tile_set);
    let syntax = Syntax::of(text, ROW_ENDS);
    for token in syntax.tokens(text) {
        let Token::Word { text: word, column: start } = token else { continue };
        board.height += 1;
        let mut alignment = (board.height == 1).then(Alignment::default);
        for (column, c) in (start..).zip(plain(without_decimal_zero(word))) {
            push_word(&mut board, c.encode_utf8(&mut [0; 4]));
            alignment = alignment.and_then(|row| row.with_cell(column, 1));
        }
        board.last_row().alignment = alignment;
    }
    board.spelling.is_unseparated = true;
    note_spelling(&mut board, text, syntax);
    board
}

/// A spreadsheet may write the board `1230` as `1230.0`.
fn without_decimal_zero(word: &str) -> &str {
    const FEWEST_CELLS: usize = 4;
    word.strip_suffix(".0").filter(|digits| digits.len() >= FEWEST_CELLS).unwrap_or(word)
}

fn push_word(board: &mut RawBoard, word: &str) {
    let mut chars = plain(word);
    let first = chars.next();
    let lone_character = if chars.next().is_none() { first } else { None };
    match (Symbol::read(word), lone_character) {
        (Ok(symbol), _) => board.push(symbol),
        (Err(_), Some('-')) => {
            board.last_row().has_dash = true;
            board.push_gap();
        }
        (Err(_), Some(sign)) if !sign.is_control() => {
            board.spelling.unusual_blank = Some(sign);
            board.push(if sign == '?' { Symbol::QuestionMark } else { Symbol::Blank });
        }
        (Err(cause), _) => board.push_fault(cause),
    }
}

/// Records what else than cells the text could be.
fn note_spelling(board: &mut RawBoard, text: &str, syntax: Syntax) {
    let mut words = syntax.words(text);
    let first_words = [words.next(), words.next(), words.next(), words.next()];
    let sides = match first_words {
        [Some(word), None, ..] => {
            board.spelling.number = number(word);
            word.split_once(any_of("xX"))
        }
        [Some(rows), Some(columns), None, _] => Some((rows, columns)),
        [Some(rows), Some("x" | "X" | "×"), Some(columns), None] => Some((rows, columns)),
        _ => None,
    };
    board.spelling.sides =
        sides.and_then(|(rows, columns)| Some(Sides(side(rows)?, side(columns)?)));

    let signs = text.chars().filter(|c| !c.is_ascii_alphanumeric());
    board.spelling.has_spare_character = if board.spelling.is_unseparated {
        signs.count() == 1
    } else {
        // Spaced cells need one space fewer than there are cells, and a blank adds itself and a space.
        signs.clone().count() == board.cells + 1 && signs.filter(|&c| c != ' ').count() <= 1
    };
}

/// The value of a word of digits.
fn number(word: &str) -> Option<u64> {
    if word.is_empty() {
        return None;
    }
    let mut value: u64 = 0;
    for c in plain(word) {
        value = value.checked_mul(10)?.checked_add(c.to_digit(10)?.into())?;
    }
    Some(value)
}

fn side(word: &str) -> Option<usize> {
    let side = usize::try_from(number(word)?).ok()?;
    (2..=MAX_SIDE).contains(&side).then_some(side)
}
