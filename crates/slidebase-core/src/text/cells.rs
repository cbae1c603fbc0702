//! Splits a piece of text into rows of cells.

use core::iter;

use super::{
    chars::{any_of, is_line_end, plain, plain_char, without_comment},
    draft::{Draft, Symbol},
};
use crate::{
    limits::{MAX_CELLS, MAX_PACKED_CELLS, MAX_SIDE},
    puzzle::{Cause, Sides, TileSet},
};

/// The marks that can end a row, from the weakest. Each does only if something weaker parts tiles.
const ROW_ENDS: &str = ";|/\n";
const BLANKS: [&str; 11] =
    ["x", "*", ".", "null", "none", "nan", "nil", "blank", "gap", "empty", "-1"];

/// The draft of a piece, with each word as one cell or, if it looks so, as a row: `123 456 780`.
pub(super) fn read(text: &str, tile_set: TileSet) -> Draft {
    let spaced = read_spaced(text).of(tile_set);
    let words = || Syntax::of(text, ROW_ENDS).words(text);
    if spaced.is_empty() || words().any(|word| plain(word).nth(1).is_none()) {
        return spaced;
    }
    let packed = read_packed(text).of(tile_set);
    let is_packed = match words().count() {
        1 => spaced.fault.is_some() || !matches!(spaced.symbols(), [Symbol::Blank | Symbol::Query]),
        _ if !words().all(is_cell) => true,
        // `12 30` is two rows, but `03 12` and `21 35` are two tiles.
        _ => {
            let is_small =
                |it: &Symbol| matches!(it, Symbol::Number(n) if *n <= MAX_PACKED_CELLS as u16);
            let may_be_rows = !spaced.symbols().iter().all(is_small) || text.contains(any_of("/|"));
            may_be_rows && packed.tiles(None).is_ok()
        }
    };
    if is_packed { packed } else { spaced }
}

/// The draft of a piece whose every word is one cell.
pub(super) fn read_spaced(text: &str) -> Draft {
    let draft = read_rows(text, ROW_ENDS);
    let is_ragged = draft.rows().windows(2).any(|pair| pair[0].width != pair[1].width);
    // An array that was wrapped to fit the page.
    if is_ragged && text.contains(is_line_end) { read_rows(text, ";|/") } else { draft }
}

fn read_rows(text: &str, row_ends: &'static str) -> Draft {
    let (mut draft, is_ruled) = (Draft::new(), plain(text).all(|c| "-+=|:_ ,;\t\"".contains(c)));
    if is_ruled && text.len() > 2 {
        return draft;
    }
    let framed = text.trim().strip_prefix(any_of("|")).and_then(|it| it.strip_suffix(any_of("|")));
    let text = framed.unwrap_or(text);
    let syntax = Syntax::of(text, row_ends);
    let (mut columns, mut is_row_open, mut gaps, mut has_word) = (Some([0, 0]), false, 0, false);
    for token in syntax.tokens(text).chain([Token::End]) {
        match token {
            Token::Word(word, column) => {
                draft.height += usize::from(!core::mem::replace(&mut is_row_open, true));
                (0..core::mem::take(&mut gaps)).for_each(|_| draft.push_gap(false));
                push_word(&mut draft, word);
                columns = with_cell(columns, column, plain(word).count());
                has_word = true;
            }
            Token::Mark(mark) if !syntax.row_ends.contains(mark) => {
                gaps += usize::from(!core::mem::take(&mut has_word));
                columns = None;
            }
            Token::Mark(_) | Token::End => {
                if is_row_open && (gaps > 0 || !has_word) {
                    draft.push_gap(false);
                }
                columns = columns.filter(|_| matches!(token, Token::End));
                (is_row_open, gaps, has_word) = (false, 0, false);
            }
        }
    }
    draft.last_row().columns = columns;
    noted(draft, text, syntax)
}

fn read_packed(text: &str) -> Draft {
    let (mut draft, syntax) = (Draft::new(), Syntax::of(text, ROW_ENDS));
    for token in syntax.tokens(text) {
        let Token::Word(word, column) = token else { continue };
        // A spreadsheet's way of writing a whole number.
        let word = word.strip_suffix(".0").filter(|digits| digits.len() >= 4).unwrap_or(word);
        draft.height += 1;
        let mut columns = Some([0, 0]).filter(|_| draft.height == 1);
        for (column, c) in (column..).zip(plain(word)) {
            push_word(&mut draft, c.encode_utf8(&mut [0; 4]));
            columns = with_cell(columns, column, 1);
        }
        draft.last_row().columns = columns;
    }
    draft.looks.is_packed = true;
    noted(draft, text, syntax)
}

fn with_cell(columns: Option<[u128; 2]>, column: usize, width: usize) -> Option<[u128; 2]> {
    let bit = |column: usize| 1_u128.checked_shl(column.try_into().ok()?);
    let [starts, ends] = columns?;
    Some([starts | bit(column)?, ends | bit(column + width)?])
}

/// The draft, with what else its text shows.
fn noted(mut draft: Draft, text: &str, syntax: Syntax) -> Draft {
    let number = |word: &str| {
        let digit =
            |number: u64, c: char| number.checked_mul(10)?.checked_add(c.to_digit(10)?.into());
        plain(word).try_fold(0, digit).filter(|_| !word.is_empty())
    };
    let side = |word: &str| number(word).map(|n| n as usize).filter(|n| (2..=MAX_SIDE).contains(n));
    let mut words = syntax.words(text);
    let sides = match [words.next(), words.next(), words.next(), words.next()] {
        [Some(word), None, ..] => {
            draft.looks.number = number(word);
            word.split_once(any_of("xX"))
        }
        [Some(rows), Some(columns), None, _] => Some((rows, columns)),
        [Some(rows), Some("x" | "X" | "×"), Some(columns), None] => Some((rows, columns)),
        _ => None,
    };
    draft.looks.sides = sides.and_then(|(rows, columns)| Some(Sides(side(rows)?, side(columns)?)));

    let others = text.chars().filter(|c| !c.is_ascii_alphanumeric());
    draft.looks.has_spare_character = match draft.looks.is_packed {
        true => others.count() == 1,
        false => {
            others.clone().count() == draft.cells + 1 && others.filter(|&c| c != ' ').count() <= 1
        }
    };
    draft
}

fn push_word(draft: &mut Draft, word: &str) {
    let mut chars = plain(word);
    match (symbol(word), chars.next(), chars.next()) {
        (_, Some('-'), None) => draft.push_gap(true),
        (Err(_), Some(mark), None) if !mark.is_control() => {
            draft.looks.mark = Some(mark);
            draft.push(Ok(if mark == '?' { Symbol::Query } else { Symbol::Blank }));
        }
        (symbol, ..) => draft.push(symbol),
    }
}

/// Whether a word can be one cell of a board.
pub(super) fn is_cell(word: &str) -> bool {
    symbol(word).is_ok_and(|it| !matches!(it, Symbol::Number(n) if usize::from(n) > MAX_CELLS))
}

fn symbol(word: &str) -> Result<Symbol, Cause> {
    let odd_one = plain(word).find(|c| !c.is_ascii_alphanumeric());
    let found = odd_one.or_else(|| plain(word).find(|c| !c.is_ascii_digit()));
    let fault = found.map_or(Cause::HugeNumber, |found| Cause::Unexpected { found });
    // Room for a number as NumPy's `savetxt` writes it.
    let (mut bytes, mut length) = ([0; 32], 0);
    for c in plain(word) {
        *bytes.get_mut(length).ok_or(fault)? =
            c.try_into().ok().filter(u8::is_ascii).ok_or(fault)?;
        length += 1;
    }
    let word = str::from_utf8(&bytes[..length]).map_err(|_| fault)?;
    let has_digits = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let whole = match word.contains(['.', '+']) {
        true => word.parse().ok().filter(|&n: &f64| n == n as i32 as f64).map(|n| n as i32),
        false => word.parse().ok(),
    };
    match (word.as_bytes(), whole.filter(|_| has_digits)) {
        (_, Some(-1)) => Ok(Symbol::Blank),
        (_, Some(number)) => number.try_into().map(Symbol::Number).map_err(|_| fault),
        _ if BLANKS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) => Ok(Symbol::Blank),
        (&[letter], _) if letter.is_ascii_alphabetic() => Ok(Symbol::Letter(letter)),
        ([b'_', ..], _) if word.bytes().all(|byte| byte == b'_') => Ok(Symbol::Blank),
        _ => Err(fault),
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    /// With the text column where it starts.
    Word(&'a str, usize),
    /// Something other than a space between two words.
    Mark(char),
    End,
}

/// Which characters part rows, and which part tiles, in one piece.
#[derive(Clone, Copy)]
struct Syntax {
    row_ends: &'static str,
    /// A single dash is a gap, but several part tiles.
    dashes_part_tiles: bool,
}

impl Syntax {
    fn of(text: &str, marks: &'static str) -> Self {
        let flat = Self { row_ends: "", dashes_part_tiles: false };
        let dashes = |word| plain(word).filter(|&c| c == '-').count();
        let joined =
            flat.words(text).filter(|word| plain(word).nth(1).is_some() && dashes(word) > 0);
        let joined: usize = joined.filter(|word| !is_cell(word)).map(dashes).sum();
        let flat = Self { dashes_part_tiles: joined > 1, ..flat };
        let has_row_of_several = |ends: &&str| {
            let mut words = 0;
            flat.tokens(text).any(|token| {
                words = match token {
                    Token::Mark(mark) if ends.contains(mark) => 0,
                    _ => words + usize::from(matches!(token, Token::Word(..))),
                };
                words > 1
            })
        };
        let mut choices = (0..marks.len()).map(|weakest| &marks[weakest..]);
        Self { row_ends: choices.find(has_row_of_several).unwrap_or(""), ..flat }
    }

    /// What a character is to the words around it: a space, a mark, or `None` if it is part of one.
    fn parting(self, c: char) -> Option<char> {
        match plain_char(c)? {
            ' ' | '"' | '[' | '(' | '{' => Some(' '),
            ']' | ')' | '}' => Some('/'),
            mark @ (',' | '\t' | ';' | '|' | '/' | '\n') => Some(mark),
            '-' if self.dashes_part_tiles => Some(','),
            _ => None,
        }
    }

    fn tokens(self, text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
        // Only an array that runs over several lines still has its comments.
        let has_lines = text.contains(is_line_end);
        text.split(is_line_end).enumerate().flat_map(move |(number, line)| {
            let (mut rest, mut column) = (if has_lines { without_comment(line) } else { line }, 0);
            let tokens = iter::from_fn(move || {
                loop {
                    let first = rest.chars().next()?;
                    let length = match self.parting(first) {
                        Some(_) => first.len_utf8(),
                        None => rest.find(|c| self.parting(c).is_some()).unwrap_or(rest.len()),
                    };
                    let (token, start) = (&rest[..length], column);
                    (rest, column) = (&rest[length..], column + plain(token).count());
                    match self.parting(first) {
                        Some(' ') => {}
                        Some(mark) => return Some(Token::Mark(mark)),
                        None if column == start => {}
                        None => return Some(Token::Word(token, start)),
                    }
                }
            });
            (number > 0).then_some(Token::Mark('\n')).into_iter().chain(tokens)
        })
    }

    fn words(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        let word = |token| if let Token::Word(word, _) = token { Some(word) } else { None };
        self.tokens(text).filter_map(word)
    }
}
