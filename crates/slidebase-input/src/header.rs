//! Tells the first row of boards from the rows above it.

use crate::source::NeedMore;

/// What a row at the top is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// The header that the user said there is.
    DeclaredHeader,
    Comment,
    /// A title, or the names of the columns.
    Words,
    /// A board that may well name the columns, as `0,1,2,3` may.
    HeaderOrBoard,
    Data,
}

/// Is shown each row from the top, until one is data.
pub struct HeaderSearch {
    /// Whether the user said that there is a header.
    declared: Option<bool>,
    /// The number of cells in the last row that was skipped, or 0 before the first.
    skipped_width: usize,
}

impl HeaderSearch {
    pub fn new(declared: Option<bool>) -> Self {
        Self { declared, skipped_width: 0 }
    }

    pub fn has_skipped_a_row(&self) -> bool {
        self.skipped_width > 0
    }

    /// Classifies a row by the cells where a board would be. `seems` is what it is on its face: a
    /// comment, words or data. `below` gives the next row's cells, and is asked only if they matter,
    /// since they may not have arrived.
    pub fn classify(
        &mut self,
        cells: &[String],
        seems: RowKind,
        below: impl FnMut() -> Result<Vec<String>, NeedMore>,
    ) -> Result<RowKind, NeedMore> {
        let kind = self.kind_of(cells, seems, below)?;
        if matches!(kind, RowKind::DeclaredHeader | RowKind::Words) {
            self.skipped_width = cells.len();
        }
        Ok(kind)
    }

    fn kind_of(
        &self,
        cells: &[String],
        seems: RowKind,
        mut below: impl FnMut() -> Result<Vec<String>, NeedMore>,
    ) -> Result<RowKind, NeedMore> {
        let is_header_due = self.declared == Some(true) && !self.has_skipped_a_row();
        if is_header_due && (seems != RowKind::Comment || below()?.len() == cells.len()) {
            return Ok(RowKind::DeclaredHeader);
        }
        if seems != RowKind::Data {
            return Ok(seems);
        }
        let may_lack_header = self.declared != Some(false) && self.skipped_width != cells.len();
        if may_lack_header && counts_up(cells) && numbers_columns_of(cells, &below()?) {
            let is_declared = self.declared == Some(true);
            return Ok(if is_declared { RowKind::DeclaredHeader } else { RowKind::HeaderOrBoard });
        }
        if is_only_letters(cells) && names_columns_of(cells, &below()?) {
            return Ok(RowKind::Words);
        }
        Ok(RowKind::Data)
    }
}

/// Whether the cells are `0,1,2…` or `1,2,3…`.
fn counts_up(cells: &[String]) -> bool {
    let counts_from =
        |first: usize| (first..).zip(cells).all(|(number, cell)| cell.parse() == Ok(number));
    cells.len() > 2 && (counts_from(0) || counts_from(1))
}

/// Whether `1,2,3,4` numbers the columns of the row below. If that has none of its tiles, the two
/// are a grid, and if it has a 4, both are boards with 4 as the blank.
fn numbers_columns_of(cells: &[String], below: &[String]) -> bool {
    below.iter().any(|cell| cells.contains(cell)) && !below.contains(&cells.len().to_string())
}

/// An `x` does not count, since it may be a blank.
fn is_only_letters(cells: &[String]) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    cells.concat().chars().all(|c| c == ' ' || is_letter(c))
}

/// Whether letters such as `a,b,c` or `name` name the numbers below them, and are no row of hex.
fn names_columns_of(cells: &[String], below: &[String]) -> bool {
    let letters = cells.concat().replace(' ', "").to_lowercase();
    let may_be_hex =
        letters.chars().all(|c| c.is_ascii_hexdigit()) && !"abcdef".starts_with(&letters);
    let has_number_tile = below.concat().replace("-1", "").contains(|c| matches!(c, '1'..='9'));
    has_number_tile && !may_be_hex
}
