//! Splits a phrase into rows of cells.

use super::draft::{Dimensions, Draft, Symbol};
use crate::{error::Cause, limits::MAX_CELLS};

/// The draft of one phrase. What cannot be read is noted in the draft.
pub(super) fn lex(text: &str) -> Draft {
    let mut draft = read(text, true);
    if draft.is_ragged() && text.contains('\n') {
        // An array that was wrapped to fit the page.
        draft = read(text, false);
    }
    if draft.tiles(None).is_err() && has_board_in_a_column(text) {
        draft.fault = Some(Cause::Columns);
    }
    draft
}

fn has_board_in_a_column(text: &str) -> bool {
    let is_board = |field: &str| {
        field.len() >= 6 && read(field, true).tiles(None).is_ok_and(|tiles| tiles.count() >= 6)
    };
    let delimiters = [",", ";", "\t", "\""];
    delimiters.iter().any(|d| text.contains(d) && text.split(d).any(is_board))
}

fn read(text: &str, lines_are_rows: bool) -> Draft {
    let mut draft = Draft::default();
    // A ruled line, as between the rows of a drawn grid.
    if text.len() > 2
        && text
            .chars()
            .all(|c| "-+=|:_ ,;\t\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c))
    {
        return draft;
    }
    let syntax = Syntax::of(text, lines_are_rows);
    if syntax.is_packed(text) {
        for word in syntax.words(text) {
            // A spreadsheet's way of writing a whole number.
            let word = word.strip_suffix(".0").filter(|digits| digits.len() >= 4).unwrap_or(word);
            draft.start_row();
            word.chars().for_each(|c| draft.push(symbol(c.encode_utf8(&mut [0; 4]))));
        }
        draft.packed = true;
    } else {
        for row in
            text.split(|c| syntax.ends_row(c)).filter(|row| syntax.words(row).next().is_some())
        {
            draft.start_row();
            syntax.cells(row).for_each(|word| draft.push(symbol(word)));
        }
    }
    let mut words = syntax.words(text);
    if let (Some(word), None) = (words.next(), words.next()) {
        draft.number = word.parse().ok();
    }
    draft.dimensions = dimensions(text);
    draft.delimited = text.contains([',', ';', '\t']);
    draft
}

fn dimensions(text: &str) -> Option<Dimensions> {
    let is_separator = |c| " ,;\t\"".contains(c);
    let text = text.trim_matches(is_separator);
    let (rows, columns) = text.split_once(['x', 'X']).or_else(|| text.split_once(is_separator))?;
    let side = |word: &str| {
        word.trim_matches(is_separator).parse().ok().filter(|side| (2..=9).contains(side))
    };
    Some(Dimensions { rows: side(rows)?, columns: side(columns)? })
}

/// Which characters part rows, and which part tiles, in one phrase.
#[derive(Clone, Copy)]
struct Syntax {
    /// The marks that end rows. The other marks part tiles.
    row_ends: &'static [char],
    /// A single dash is a blank, but several part tiles.
    dashes_part_tiles: bool,
}

/// From the weakest to the strongest.
const MARKS: [char; 4] = [';', '|', '/', '\n'];

impl Syntax {
    fn of(text: &str, lines_are_rows: bool) -> Self {
        let joined_dashes =
            text.split([' ', ',', '\t', '\n']).filter(|&word| word != "-" && !is_tile(word));
        let flat = Self {
            row_ends: &[],
            dashes_part_tiles: joined_dashes.map(|word| word.matches('-').count()).sum::<usize>()
                > 1,
        };
        // A mark ends rows only if something weaker parts the tiles.
        let marks = if lines_are_rows { &MARKS[..] } else { &MARKS[..3] };
        let parts_rows =
            |marks: &&[char]| text.split(*marks).any(|row| flat.words(row).nth(1).is_some());
        Self {
            row_ends: (0..marks.len())
                .map(|weakest| &marks[weakest..])
                .find(parts_rows)
                .unwrap_or(&[]),
            ..flat
        }
    }

    fn ends_row(self, c: char) -> bool {
        self.row_ends.contains(&c)
    }

    /// The words of a row, with an empty one for each empty cell.
    fn cells(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let fields =
            row.split(move |c| ",\t;|/".contains(c) || (c == '-' && self.dashes_part_tiles));
        fields.flat_map(|field| {
            let words = field.split([' ', '\n', '"']).filter(|word| !word.is_empty());
            words.clone().chain(words.clone().next().is_none().then_some(""))
        })
    }

    fn words(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        self.cells(text).filter(|word| !word.is_empty())
    }

    /// Whether each character is a cell and each word a row, as in `123 456 780`.
    fn is_packed(self, text: &str) -> bool {
        let words = self.words(text);
        let count = words.clone().count();
        if count == 0 || words.clone().any(|word| word.len() < 2) {
            return false;
        }
        if count == 1 {
            return words
                .clone()
                .all(|word| symbol(word) != Ok(Symbol::Blank) || word.starts_with('0'));
        }
        if words.clone().any(|word| word.len() > 2) {
            return !words.clone().all(is_tile);
        }
        // `12 30` is two rows, but `12 13` is two tiles.
        let chars = words.clone().flat_map(str::chars);
        let distinct = chars
            .clone()
            .enumerate()
            .all(|(at, c)| chars.clone().take(at).all(|earlier| earlier != c));
        distinct && (!words.clone().all(is_tile) || text.contains(['/', '|']))
    }
}

/// Whether a word can be one cell of a board.
pub(super) fn is_tile(word: &str) -> bool {
    match symbol(word) {
        Ok(Symbol::Number(tile)) => tile as usize <= MAX_CELLS,
        other => other.is_ok() && !word.is_empty(),
    }
}

fn symbol(word: &str) -> Result<Symbol, Cause> {
    match word.as_bytes() {
        [] | [b'-'] => return Ok(Symbol::Gap),
        [b'x' | b'X' | b'*' | b'_' | b'.'] => return Ok(Symbol::Blank),
        &[letter] if letter.is_ascii_alphabetic() => return Ok(Symbol::Letter(letter)),
        _ if ["null", "none", "nan", "nil"]
            .iter()
            .any(|blank| word.eq_ignore_ascii_case(blank)) =>
        {
            return Ok(Symbol::Blank);
        }
        _ => {}
    }
    let has_digits = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let whole = match word.contains(['.', '+']) {
        true => word
            .parse::<f64>()
            .ok()
            .filter(|&number| number == number as i32 as f64)
            .map(|number| number as i64),
        false => word.parse().ok(),
    };
    match whole.filter(|_| has_digits) {
        Some(0 | -1) => Ok(Symbol::Blank),
        Some(tile @ 1..) => Ok(Symbol::Number(tile.try_into().unwrap_or(u32::MAX))),
        _ => {
            let odd_one = word
                .chars()
                .find(|c| !c.is_ascii_alphanumeric())
                .or(word.chars().find(|c| !c.is_ascii_digit()));
            Err(odd_one.map_or(Cause::TooLong, |found| Cause::Unexpected { found }))
        }
    }
}
