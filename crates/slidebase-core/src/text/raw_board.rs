//! Rows of cells that have been read but not yet checked.

use super::symbol::Symbol;
use crate::{
    limits::{MAX_CELLS, MAX_SIDE},
    puzzle::{Alphabet, Cause, Sides, TileSet, WILD},
};

/// Where the cells of a row stand on their line. Each mask has a bit for each column of text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Alignment {
    pub starts: u128,
    pub ends: u128,
}

impl Alignment {
    /// The same with one more cell, unless that lies beyond the masks.
    pub fn with_cell(self, column: usize, width: usize) -> Option<Self> {
        let bit = |column: usize| 1_u128.checked_shl(column.try_into().ok()?);
        Some(Self { starts: self.starts | bit(column)?, ends: self.ends | bit(column + width)? })
    }
}

/// A row's width, and its gaps. A *gap* is an empty cell or a dash, and may be the blank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// Cells, gaps aside.
    pub width: usize,
    pub leading_gaps: usize,
    /// The number of places between two cells that have gaps.
    pub inner_gaps: usize,
    /// The number of cells before the last of those places.
    pub inner_gap_at: usize,
    pub has_trailing_gap: bool,
    pub has_dash: bool,
    /// Known if only spaces separate the cells of its line.
    pub alignment: Option<Alignment>,
}

impl Row {
    pub fn has_gap(self) -> bool {
        self.leading_gaps + self.inner_gaps > 0 || self.has_trailing_gap
    }

    /// Whether it can be this wide, with or without a gap for a blank.
    pub fn fits(self, width: usize) -> bool {
        self.width == width || (self.has_gap() && self.width + 1 == width)
    }
}

/// What a piece of text shows besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spelling {
    /// Its value, if it is one number and nothing else.
    pub number: Option<u64>,
    /// Its rows and columns, if it could be a size, as `3 4` and `3x4` could.
    pub sides: Option<Sides>,
    /// Whether each character is a cell, as in `283104765`.
    pub is_unseparated: bool,
    /// Whether it has one separator more than its cells need, which may have been meant as a blank.
    pub has_spare_character: bool,
    /// An unusual character that was taken for the blank.
    pub unusual_blank: Option<char>,
}

/// The cells of one piece, or of several that form a grid. Beyond a board's limits it only counts.
#[derive(Clone, Debug)]
pub(super) struct RawBoard {
    symbols: [Symbol; MAX_CELLS],
    rows: [Row; MAX_SIDE],
    /// Cells, gaps aside.
    pub cells: usize,
    pub height: usize,
    /// The first thing that was no cell.
    pub fault: Option<Cause>,
    pub tile_set: TileSet,
    pub spelling: Spelling,
}

impl RawBoard {
    pub fn new(tile_set: TileSet) -> Self {
        Self {
            symbols: [Symbol::Blank; MAX_CELLS],
            rows: [Row::default(); MAX_SIDE],
            cells: 0,
            height: 0,
            fault: None,
            tile_set,
            spelling: Spelling::default(),
        }
    }

    /// Something that stands in a board's place, and is none.
    pub fn faulty(cause: Cause) -> Self {
        Self { fault: Some(cause), height: 1, ..Self::new(TileSet::Distinct) }
    }

    pub fn last_row(&mut self) -> &mut Row {
        &mut self.rows[self.height.clamp(1, MAX_SIDE) - 1]
    }

    pub fn push_gap(&mut self) {
        let row = self.last_row();
        if row.width == 0 {
            row.leading_gaps += 1;
        } else {
            row.has_trailing_gap = true;
        }
    }

    pub fn push(&mut self, symbol: Symbol) {
        let row = self.last_row();
        if row.has_trailing_gap {
            row.has_trailing_gap = false;
            row.inner_gaps += 1;
            row.inner_gap_at = row.width;
        }
        row.width += 1;
        let is_any_tile = symbol == Symbol::QuestionMark && self.tile_set == TileSet::Goal;
        if let Some(slot) = self.symbols.get_mut(self.cells) {
            *slot = if is_any_tile { Symbol::AnyTile } else { symbol };
        }
        self.cells += 1;
    }

    /// Adds a word that is no cell. It still takes a cell's room, so that rows keep their width.
    pub fn push_fault(&mut self, cause: Cause) {
        self.fault.get_or_insert(cause);
        self.push(Symbol::Blank);
    }

    /// Adds the rows of `below` to this grid.
    pub fn append(&mut self, below: &Self) {
        for (slot, symbol) in self.symbols.iter_mut().skip(self.cells).zip(below.symbols()) {
            *slot = *symbol;
        }
        for (slot, row) in self.rows.iter_mut().skip(self.height).zip(below.rows()) {
            *slot = *row;
        }
        self.cells += below.cells;
        self.height += below.height;
        self.fault = self.fault.or(below.fault);
        self.spelling = Spelling {
            is_unseparated: self.spelling.is_unseparated || below.spelling.is_unseparated,
            unusual_blank: self.spelling.unusual_blank.or(below.spelling.unusual_blank),
            ..Spelling::default()
        };
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols[..self.cells.min(MAX_CELLS)]
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.height.min(MAX_SIDE)]
    }

    pub fn top_row(&self) -> Row {
        self.rows[0]
    }

    /// The cells as numbers, with 0 for what is written as the blank.
    pub fn values(&self) -> impl Iterator<Item = u32> + Clone {
        let alphabet = self.alphabet();
        self.symbols().iter().map(move |&symbol| match symbol {
            Symbol::Number(number) => alphabet.tile_numbered(number.into()),
            Symbol::Letter(letter) => alphabet.tile(letter).unwrap_or(u32::MAX),
            Symbol::Blank | Symbol::MinusOne | Symbol::LetterX(_) | Symbol::QuestionMark => 0,
            Symbol::AnyTile => WILD,
        })
    }

    /// Letters count from A, or from 10 if there are numbers among them.
    pub fn alphabet(&self) -> Alphabet {
        if self.counts_from_zero() {
            return Alphabet::NumbersFromZero;
        }
        let first_letter = self.symbols().iter().find(|symbol| symbol.is_letter());
        let Some(Symbol::Letter(letter)) = first_letter else { return Alphabet::Numbers };
        match (letter.is_ascii_uppercase(), self.has_numbers()) {
            (true, false) => Alphabet::UpperLetters,
            (false, false) => Alphabet::LowerLetters,
            (true, true) => Alphabet::UpperHex,
            (false, true) => Alphabet::LowerHex,
        }
    }

    /// Whether it has -1 for the blank, and 0 among its tiles.
    fn counts_from_zero(&self) -> bool {
        let has = |symbol| self.symbols().contains(&symbol);
        has(Symbol::MinusOne) && has(Symbol::Number(0)) && !has(Symbol::AnyTile)
    }

    /// The same cells, read as those of a goal that may have identical tiles or `?`.
    pub fn as_goal(&self) -> Self {
        let mut goal = Self { tile_set: TileSet::Goal, ..self.clone() };
        for symbol in &mut goal.symbols {
            if *symbol == Symbol::QuestionMark {
                *symbol = Symbol::AnyTile;
            }
        }
        goal
    }

    /// The same cells, with `x` as a letter and not as the blank.
    pub fn with_x_as_tile(&self) -> Self {
        let mut board = self.clone();
        for symbol in &mut board.symbols {
            if let Symbol::LetterX(letter) = *symbol {
                *symbol = Symbol::Letter(letter);
            }
        }
        board
    }

    /// Whether it is one row that can be this wide.
    pub fn is_row_of(&self, width: usize) -> bool {
        self.height == 1 && self.top_row().fits(width)
    }

    pub fn is_empty(&self) -> bool {
        self.cells == 0 && self.fault.is_none()
    }

    pub fn has_blank(&self) -> bool {
        self.symbols().iter().any(|symbol| symbol.is_blank())
    }

    pub fn has_tile(&self, tile: usize) -> bool {
        self.values().any(|value| value as usize == tile)
    }

    /// Whether some tile is written as a number.
    pub fn has_numbers(&self) -> bool {
        self.symbols().iter().any(|symbol| matches!(symbol, Symbol::Number(1..)))
    }

    /// How many of its cells `other` has too. That shows them to be of two boards, unless tiles may
    /// be identical, where it is 0.
    pub fn shared_with(&self, other: &Self) -> usize {
        if self.tile_set != TileSet::Distinct {
            return 0;
        }
        self.symbols().iter().filter(|&&symbol| is_among(symbol, other.symbols())).count()
    }

    /// The cells that repeat an earlier one, where tiles may not be identical.
    pub fn repeats(&self) -> impl Iterator<Item = usize> {
        let symbols = if self.tile_set == TileSet::Distinct { self.symbols() } else { &[] };
        (0..symbols.len()).filter(|&at| is_among(symbols[at], &symbols[..at]))
    }

    pub fn has_repeats(&self) -> bool {
        self.repeats().next().is_some()
    }
}

fn is_among(symbol: Symbol, others: &[Symbol]) -> bool {
    others.iter().any(|other| other.is_same_cell(symbol))
}
