//! Splits a piece of text into rows of cells.

use alloc::{borrow::ToOwned, string::String, vec::Vec};
use core::ops::Range;

use super::symbol::{Symbol, is_cell};

/// What may end a row, from the strongest. One does so only if something else is between the tiles: `;`
/// does in `1 2;3 0`, but not in `1;2;3;0`.
const ROW_ENDS: [char; 5] = ['\n', '/', '|', ';', '-'];

/// Rows of cells that are not checked yet: a board, a part of one, or a slip.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub rows: Vec<Row>,
    /// The text that they were read from, or that of a grid's top row.
    pub text: String,
    /// Whether each character is a cell, as in `283104765`.
    pub is_unseparated: bool,
    /// Whether its rows were on lines, or in brackets, of their own.
    pub is_grid: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub symbols: Vec<Symbol>,
    /// Where each stands: counted in delimiters if the row has any, and otherwise in characters.
    pub places: Vec<Range<usize>>,
    pub is_delimited: bool,
    /// Whether it has a line to itself, so that its characters line up with those of other rows.
    pub is_whole_line: bool,
    /// Whether a delimiter follows its last cell or, where cells have nothing between them, a space.
    pub ends_in_gap: bool,
}

impl Row {
    pub fn width(&self) -> usize {
        self.symbols.len()
    }

    pub fn starts_with_gap(&self) -> bool {
        self.is_delimited && self.places.first().is_some_and(|place| place.start > 0)
    }

    fn push(&mut self, symbol: Symbol, place: Range<usize>) {
        self.symbols.push(symbol);
        self.places.push(place);
    }
}

impl Cells {
    /// Reads plain text with no label, comment or bracket in it.
    pub fn read(text: &str) -> Self {
        if is_horizontal_rule(text) {
            return Self::default();
        }
        // A spreadsheet keeps a leading 0 by writing `="013425786"`.
        let unguarded = text.replace("=\"", " ");
        let splitter = Splitter::new(without_frame(&unguarded));
        let cells_of = |rows, is_unseparated| Self {
            rows,
            text: text.to_owned(),
            is_unseparated,
            is_grid: false,
        };
        let words: Vec<_> = splitter.words(splitter.text).collect();
        let are_rows = match words[..] {
            _ if words.iter().any(|word| word.chars().nth(1).is_none()) => false,
            [] => false,
            [word] => !matches!(Symbol::read(word), Symbol::Blank | Symbol::MinusOne),
            _ if !words.iter().all(|word| is_cell(word)) => true,
            // `12/30` and `045 123` are two rows, but `12 30` is two tiles.
            _ => {
                (text.contains(['/', '|']) || words.iter().all(|word| word.len() > 2))
                    && cells_of(splitter.rows_of_characters(&words), true).is_sound()
            }
        };
        let rows = if are_rows { splitter.rows_of_characters(&words) } else { splitter.rows() };
        cells_of(rows, are_rows)
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.rows.iter().flat_map(|row| row.symbols.iter().copied())
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.rows.iter().map(Row::width).sum()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells of the top row.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }

    /// Whether it is one row that is this wide, or would be with a blank in a gap at its end.
    pub fn is_row_of(&self, width: usize) -> bool {
        let [row] = &self.rows[..] else { return false };
        let has_gap = row.starts_with_gap() || row.ends_in_gap;
        row.width() == width || (has_gap && row.width() + 1 == width)
    }

    /// How many of its cells `other` does not have.
    pub fn count_new(&self, other: &Self) -> usize {
        let is_known = |own: Symbol| other.symbols().any(|symbol| symbol.folded() == own.folded());
        self.symbols().filter(|&symbol| !is_known(symbol)).count()
    }

    /// How many of its cells repeat an earlier one.
    pub fn count_repeats(&self) -> usize {
        let is_repeat = |&(at, own): &(usize, Symbol)| {
            self.symbols().take(at).any(|symbol| symbol.folded() == own.folded())
        };
        self.symbols().enumerate().filter(is_repeat).count()
    }

    /// Puts some rows below these.
    pub fn append(&mut self, below: Self) {
        self.rows.extend(below.rows);
        self.is_grid = true;
        self.is_unseparated |= below.is_unseparated;
    }
}

/// A text, with what separates its words.
struct Splitter<'a> {
    text: &'a str,
    /// One dash is a blank or a sign, but several are between the tiles.
    do_dashes_separate: bool,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a str) -> Self {
        let runs_of_dashes = text.split(|c| c != '-').filter(|run| !run.is_empty());
        // As in `1:2-3:0`.
        let is_between_rows = |(above, below): (&str, &str)| {
            [above, below].iter().all(|row| row.trim_end_matches(',').contains([':', ',']))
                && above.ends_with(char::is_alphanumeric)
                && below.starts_with(char::is_alphanumeric)
        };
        let separate = |around| is_between_rows(around) || runs_of_dashes.count() > 1;
        Self { text, do_dashes_separate: text.split_once('-').is_some_and(separate) }
    }

    /// Whether a character ends a cell, so that two of them have an empty one between them.
    fn is_delimiter(&self, c: char) -> bool {
        matches!(c, ',' | ':' | ';' | '|' | '/') || (c == '-' && self.do_dashes_separate)
    }

    fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let words = text.split(|c| matches!(c, ' ' | '\t' | '\n' | '"') || self.is_delimiter(c));
        words.filter(|word| !word.is_empty()).map(without_bold)
    }

    /// The rows, if each word is a cell.
    fn rows(&self) -> Vec<Row> {
        for end in ROW_ENDS {
            if !self.text.contains(end) || (end == '-' && !self.do_dashes_separate) {
                continue;
            }
            let parts = self.text.split(end).map(|part| self.row(part));
            let rows: Vec<_> = parts.filter(|row| row.width() > 0).collect();
            // A line may only have been wrapped to fit the page, and a dash may be between any tiles.
            let is_uneven = rows.iter().any(|row| row.width() != rows[0].width());
            let is_chance = is_uneven && matches!(end, '\n' | '-');
            if rows.iter().any(|row| row.width() > 1) && !is_chance {
                return rows;
            }
        }
        let row = Row { is_whole_line: true, ..self.row(self.text) };
        if row.width() == 0 { Vec::new() } else { Vec::from([row]) }
    }

    fn row(&self, text: &str) -> Row {
        let has_delimiter = text.contains(|c| self.is_delimiter(c));
        let mut row = Row { is_delimited: has_delimiter || text.contains('\t'), ..Row::default() };
        if !row.is_delimited {
            for word in self.words(text) {
                let start = column_of(word, text);
                row.push(Symbol::read(word), start..start + word.chars().count());
            }
            return row;
        }
        // Beside other delimiters, a tab is only a space.
        let fields = text.split(|c| if has_delimiter { self.is_delimiter(c) } else { c == '\t' });
        for (place, field) in fields.enumerate() {
            row.ends_in_gap = true;
            for word in self.words(field) {
                for empty in row.places.last().map_or(place, |last| last.end)..place {
                    row.push(Symbol::Blank, empty..empty + 1);
                }
                row.push(Symbol::read(word), place..place + 1);
                row.ends_in_gap = false;
            }
        }
        row
    }

    /// The rows, if each of these words is one, and each character a cell.
    fn rows_of_characters(&self, words: &[&str]) -> Vec<Row> {
        let is_whole_line = words.len() == 1;
        let row_of = |word: &&str| {
            let ends_in_gap = is_whole_line && self.text.ends_with(' ');
            let mut row = Row { is_whole_line, ends_in_gap, ..Row::default() };
            let start = if is_whole_line { column_of(word, self.text) } else { 0 };
            for (place, c) in (start..).zip(without_decimal_zero(word).chars()) {
                row.push(Symbol::read(c.encode_utf8(&mut [0; 4])), place..place + 1);
            }
            row
        };
        words.iter().map(row_of).collect()
    }
}

/// How many characters of a text come before one of its words.
fn column_of(word: &str, text: &str) -> usize {
    // No row of a grid is this long, and counting in a longer line would take long.
    const LONGEST_ROW: usize = 256;
    let bytes = word.as_ptr().addr() - text.as_ptr().addr();
    if text.len() > LONGEST_ROW || text.is_ascii() { bytes } else { text[..bytes].chars().count() }
}

/// Whether the text is a line of a table's frame, such as `+---+---+`.
fn is_horizontal_rule(text: &str) -> bool {
    text.len() > 2 && text.chars().all(|c| "-+=|:_ ,;\t\"".contains(c))
}

/// A table's row without the bars at its two ends.
fn without_frame(text: &str) -> &str {
    let after_bar = text.trim().strip_prefix('|');
    after_bar.and_then(|rest| rest.strip_suffix('|')).unwrap_or(text)
}

/// A word without the `**` on both sides that make it bold in Markdown.
fn without_bold(word: &str) -> &str {
    let inside = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inside.filter(|inside| !inside.is_empty()).unwrap_or(word)
}

/// A spreadsheet may write the board `1230` as `1230.0`.
fn without_decimal_zero(word: &str) -> &str {
    const FEWEST_CELLS: usize = 4;
    word.strip_suffix(".0").filter(|digits| digits.len() >= FEWEST_CELLS).unwrap_or(word)
}
