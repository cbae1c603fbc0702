//! Rows of cells that have been read but not yet checked.

use crate::{
    limits::{MAX_CELLS, MAX_SIDE},
    puzzle::{Cause, Sides, TileSet, WILD},
};

/// One cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Number(u16),
    Letter(u8),
    /// One of the usual ways to write the blank, other than 0.
    Blank,
    /// `?`, which is the blank but in a goal.
    Query,
}

impl Symbol {
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank | Self::Query | Self::Number(0))
    }

    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Letter(a), Self::Letter(b)) => a.eq_ignore_ascii_case(&b),
            _ => self == other || (self.is_blank() && other.is_blank()),
        }
    }
}

/// A row's width, and where it may have a hole. A *gap* is an empty cell or a dash.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// Cells, gaps aside.
    pub width: usize,
    pub leading_gaps: usize,
    /// The number of places between cells that have gaps, and the last of them.
    pub inner_gaps: usize,
    pub inner_gap_at: usize,
    pub trailing_gap: bool,
    pub has_dash: bool,
    /// If only spaces part the cells of its line: a bit for each text column where one starts, and
    /// for each where one ends.
    pub columns: Option<[u128; 2]>,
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

/// What a piece of text shows besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Looks {
    /// Its value, if it is one number and nothing else.
    pub number: Option<u64>,
    /// Its rows and columns, if it could be a size, as `3 4` and `3x4` could.
    pub sides: Option<Sides>,
    /// Whether each character is a cell.
    pub is_packed: bool,
    /// Whether it has just the room for one more cell, written with a character that parts cells.
    pub has_spare_character: bool,
    /// An unusual character that was taken for the blank.
    pub mark: Option<char>,
}

/// One piece, or several that form a grid. Beyond a board's limits it only counts.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    symbols: [Symbol; MAX_CELLS],
    rows: [Row; MAX_SIDE],
    /// Cells, gaps aside.
    pub cells: usize,
    pub height: usize,
    /// The first thing that was no cell.
    pub fault: Option<Cause>,
    pub tile_set: TileSet,
    pub looks: Looks,
}

impl Draft {
    pub fn new() -> Self {
        let (symbols, rows) = ([Symbol::Blank; _], [Row::default(); _]);
        Self {
            symbols,
            rows,
            cells: 0,
            height: 0,
            fault: None,
            tile_set: TileSet::Distinct,
            looks: Looks::default(),
        }
    }

    pub fn faulty(cause: Cause) -> Self {
        Self { fault: Some(cause), height: 1, ..Self::new() }
    }

    /// The same cells, read as those of this tile_set.
    pub fn of(mut self, tile_set: TileSet) -> Self {
        for symbol in
            self.symbols.iter_mut().filter(|it| tile_set == TileSet::Goal && **it == Symbol::Query)
        {
            *symbol = Symbol::Number(WILD.into());
        }
        Self { tile_set, ..self }
    }

    pub fn last_row(&mut self) -> &mut Row {
        &mut self.rows[self.height.clamp(1, MAX_SIDE) - 1]
    }

    pub fn push_gap(&mut self, is_dash: bool) {
        let row = self.last_row();
        row.has_dash |= is_dash;
        if row.width == 0 { row.leading_gaps += 1 } else { row.trailing_gap = true }
    }

    pub fn push(&mut self, symbol: Result<Symbol, Cause>) {
        let row = self.last_row();
        if core::mem::take(&mut row.trailing_gap) {
            (row.inner_gaps, row.inner_gap_at) = (row.inner_gaps + 1, row.width);
        }
        row.width += 1;
        self.fault = self.fault.or(symbol.err());
        if let Some(slot) = self.symbols.get_mut(self.cells) {
            *slot = symbol.unwrap_or(Symbol::Blank);
        }
        self.cells += 1;
    }

    /// Adds the rows of `below` to this grid.
    pub fn append(&mut self, below: &Self) {
        self.symbols.iter_mut().skip(self.cells).zip(below.symbols()).for_each(|(a, b)| *a = *b);
        self.rows.iter_mut().skip(self.height).zip(below.rows()).for_each(|(a, b)| *a = *b);
        (self.cells, self.height) = (self.cells + below.cells, self.height + below.height);
        self.fault = self.fault.or(below.fault);
        self.looks = Looks {
            is_packed: self.looks.is_packed || below.looks.is_packed,
            mark: self.looks.mark.or(below.looks.mark),
            ..Looks::default()
        };
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols[..self.cells.min(MAX_CELLS)]
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.height.min(MAX_SIDE)]
    }

    /// Whether it is one row that can be this wide.
    pub fn is_row_of(&self, width: usize) -> bool {
        self.height == 1 && self.rows[0].fits(width)
    }

    pub fn is_empty(&self) -> bool {
        self.cells == 0 && self.fault.is_none()
    }

    pub fn has_blank(&self) -> bool {
        self.symbols().iter().any(|symbol| symbol.is_blank())
    }

    pub fn has_numbers(&self) -> bool {
        self.symbols()
            .iter()
            .any(|symbol| matches!(symbol, &Symbol::Number(tile @ 1..) if tile != WILD.into()))
    }

    /// Its cells that `other` has too, where that shows them to be of two boards.
    pub fn shared_with(&self, other: &Self) -> usize {
        let is_shared = |symbol: &&Symbol| other.symbols().iter().any(|it| it.is_like(**symbol));
        self.symbols()
            .iter()
            .filter(|_| self.tile_set == TileSet::Distinct)
            .filter(is_shared)
            .count()
    }

    pub fn has_repeats(&self) -> bool {
        let symbols = self.symbols();
        self.tile_set == TileSet::Distinct
            && (0..symbols.len()).any(|at| symbols[..at].iter().any(|it| it.is_like(symbols[at])))
    }
}
