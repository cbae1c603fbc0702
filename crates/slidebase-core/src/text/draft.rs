//! Rows of cells that have been read but not yet checked.

use crate::{error::Cause, limits::MAX_CELLS};

/// One cell as it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Symbol {
    Number(u32),
    Letter(u8),
    Blank,
    /// An empty cell or a dash: the blank if there is no other, and otherwise nothing.
    #[default]
    Gap,
}

/// The width of a row, and where its gaps are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// Cells, gaps aside.
    pub width: usize,
    pub leading_gaps: usize,
    /// The number of places between cells that have gaps, and the last of them.
    pub inner_gaps: usize,
    pub inner_gap_at: usize,
    pub trailing_gap: bool,
}

impl Row {
    pub fn has_gap(self) -> bool {
        self.leading_gaps + self.inner_gaps > 0 || self.trailing_gap
    }

    /// Whether it can be this wide, with or without a gap for a blank.
    pub fn fits(self, width: usize) -> bool {
        self.width == width || (self.has_gap() && self.width + 1 == width)
    }
}

/// What a line says of the grid below it. It may be beyond a board's limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dimensions {
    pub rows: usize,
    pub columns: usize,
}

const MAX_ROWS: usize = MAX_CELLS / 2;

/// One phrase, or several that form a grid. Beyond a board's limits it only counts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draft {
    symbols: [Symbol; MAX_CELLS],
    rows: [Row; MAX_ROWS],
    /// Cells, gaps aside.
    pub cells: usize,
    pub height: usize,
    /// Bit 0 for the blank, bit `n` for the number `n`, and from bit 101 for the letters.
    pub seen: u128,
    /// The first thing that was no cell.
    pub fault: Option<Cause>,
    /// Its value, if the phrase was one number and nothing else.
    pub number: Option<u64>,
    /// Its rows and columns, if the phrase could be a size, as `3 4` and `3x4` could.
    pub dimensions: Option<Dimensions>,
    /// Whether nothing parted the tiles.
    pub packed: bool,
    /// Whether it was written with a spreadsheet's delimiters.
    pub delimited: bool,
}

const FIRST_LETTER: u32 = 101;

impl Draft {
    pub fn faulty(cause: Cause) -> Self {
        Self { fault: Some(cause), height: 1, ..Self::default() }
    }

    pub fn start_row(&mut self) {
        self.height += 1;
    }

    pub fn push(&mut self, symbol: Result<Symbol, Cause>) {
        self.fault = self.fault.or(symbol.err());
        let symbol = symbol.unwrap_or(Symbol::Blank);
        let mut spare = Row::default();
        let row = self.rows.get_mut(self.height - 1).unwrap_or(&mut spare);
        match symbol {
            Symbol::Gap if row.width == 0 => row.leading_gaps += 1,
            Symbol::Gap => row.trailing_gap = true,
            _ => {
                if core::mem::take(&mut row.trailing_gap) {
                    (row.inner_gaps, row.inner_gap_at) = (row.inner_gaps + 1, row.width);
                }
                row.width += 1;
                if let Some(slot) = self.symbols.get_mut(self.cells) {
                    *slot = symbol;
                }
                self.cells += 1;
                self.seen |= 1 << bit_of(symbol);
            }
        }
    }

    /// Adds the rows of `below` to this grid.
    pub fn append(&mut self, below: &Self) {
        self.symbols
            .iter_mut()
            .skip(self.cells)
            .zip(below.symbols)
            .for_each(|(slot, symbol)| *slot = symbol);
        self.rows.iter_mut().skip(self.height).zip(below.rows).for_each(|(slot, row)| *slot = row);
        self.cells += below.cells;
        self.height += below.height;
        self.seen |= below.seen;
        self.fault = self.fault.or(below.fault);
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols[..self.cells.min(MAX_CELLS)]
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.height.min(MAX_ROWS)]
    }

    pub fn top(&self) -> Row {
        self.rows[0]
    }

    pub fn is_empty(&self) -> bool {
        self.cells == 0 && self.fault.is_none()
    }

    pub fn is_ragged(&self) -> bool {
        self.rows().iter().any(|row| row.width != self.top().width)
    }

    pub fn has_blank(&self) -> bool {
        self.seen & 1 == 1
    }

    /// Bit `n` for the `n`th letter, from 0.
    pub fn letters(&self) -> u32 {
        (self.seen >> FIRST_LETTER) as u32
    }

    pub fn has_numbers(&self) -> bool {
        self.seen & ((1 << FIRST_LETTER) - 2) != 0
    }

    /// The largest tile, were the draft finished.
    pub fn largest(&self) -> usize {
        let number = (self.seen & ((1 << FIRST_LETTER) - 1)).checked_ilog2().unwrap_or(0);
        let letter = self
            .letters()
            .checked_ilog2()
            .map_or(0, |letter| letter + if self.has_numbers() { 10 } else { 1 });
        number.max(letter) as usize
    }

    /// Whether it has no blank, and `rest` has just the tiles that it lacks.
    pub fn is_completed_by(&self, rest: &Self) -> bool {
        let mut whole = *self;
        whole.append(rest);
        rest.cells > 0
            && whole.fault.is_none()
            && !whole.has_blank()
            && whole.largest() == whole.cells
            && whole.seen.count_ones() as usize == whole.cells
    }

    /// Whether it gives the size of a grid that starts with `next`, and cannot be a row of that grid.
    pub fn is_size_above(&self, next: &Self) -> bool {
        self.dimensions.is_some_and(|Dimensions { rows, columns }| {
            let may_be_a_row =
                rows != columns && (next.top().fits(self.cells) || self.top().fits(next.cells));
            next.height == 1 && next.top().fits(columns) && !may_be_a_row
        })
    }

    /// Whether it is a tile and an empty cell that could be the row above `next`, as `2,` is above `1,3`.
    pub fn is_half_row_above(&self, next: &Self) -> bool {
        let is_two_other_tiles = (next.height, next.cells) == (1, 2)
            && !next.top().has_gap()
            && !next.has_blank()
            && next.seen & self.seen == 0;
        self.cells == 1 && self.top().has_gap() && is_two_other_tiles
    }

    /// Whether it is one delimited row that counts up from `first`, as column names do.
    pub fn counts_from(&self, first: Symbol) -> bool {
        let counts =
            (bit_of(first)..).zip(self.symbols()).all(|(bit, &symbol)| bit_of(symbol) == bit);
        self.delimited && self.height == 1 && self.fault.is_none() && counts
    }
}

fn bit_of(symbol: Symbol) -> u32 {
    match symbol {
        Symbol::Number(number) => number.min(FIRST_LETTER - 1),
        Symbol::Letter(letter) => FIRST_LETTER + u32::from(letter.to_ascii_lowercase() - b'a'),
        Symbol::Blank | Symbol::Gap => 0,
    }
}
