//! Tells the first row of boards from the rows above it.

use std::io;

/// What a row at the top is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    /// The header that the user said there is.
    Declared,
    Comment,
    /// A title, or the names of the columns.
    Words,
    /// A board that may well name the columns, as `0,1,2,3` may.
    Doubtful,
    Data,
}

pub struct Header {
    /// Whether the user said that there is one.
    pub declared: Option<bool>,
    /// The number of cells in the last row that was skipped.
    pub names: usize,
}

impl Header {
    /// Judges a row by the cells where a board would be. `seems` is what it is on its face: a
    /// comment, words or data. `next` gives the cells of the row below, which may mean a wait.
    pub fn judge(
        &mut self,
        cells: &[String],
        seems: Top,
        next: &mut dyn FnMut() -> io::Result<Vec<String>>,
    ) -> io::Result<Top> {
        let is_due = self.declared == Some(true) && self.names == 0;
        let counts_from =
            |first: usize| (first..).zip(cells).all(|(n, cell)| cell.parse() == Ok(n));
        let is_numbered = cells.len() > 2 && (counts_from(0) || counts_from(1));
        let may_be_header =
            is_numbered && self.declared != Some(false) && self.names != cells.len();
        let is_letter = |c: char| c == ' ' || (c.is_ascii_alphabetic() && !"xX".contains(c));
        let top = match seems {
            Top::Comment if is_due && next()?.len() == cells.len() => Top::Declared,
            Top::Data | Top::Words if is_due => Top::Declared,
            Top::Data if may_be_header && is_numbering(cells, &next()?) => {
                self.declared.map_or(Top::Doubtful, |_| Top::Declared)
            }
            Top::Data if cells.concat().chars().all(is_letter) && is_naming(cells, &next()?) => {
                Top::Words
            }
            seems => seems,
        };
        if matches!(top, Top::Declared | Top::Words) {
            self.names = cells.len();
        }
        Ok(top)
    }
}

/// Whether `1,2,3,4` numbers the columns of the next row. If that has none of its tiles, the two
/// are a grid, and if it has a 4, both are boards with 4 as the blank.
fn is_numbering(cells: &[String], next: &[String]) -> bool {
    next.iter().any(|cell| cells.contains(cell)) && !next.contains(&cells.len().to_string())
}

/// Whether letters such as `a,b,c` or `name` name what the next row holds, and are no row of hex.
fn is_naming(cells: &[String], next: &[String]) -> bool {
    let (letters, next) = (cells.concat().replace(' ', "").to_lowercase(), next.concat());
    let may_be_hex =
        letters.chars().all(|c| c.is_ascii_hexdigit()) && !"abcdef".starts_with(&letters);
    next.replace("-1", "").contains(|c| matches!(c, '1'..='9')) && !may_be_hex
}
