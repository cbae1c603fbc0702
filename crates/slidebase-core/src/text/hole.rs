//! Finds a blank that was left as a gap, and not written as a cell.

use alloc::vec::Vec;
use core::ops::Range;

use super::cells::{Cells, Row};
use crate::Size;

/// Where the blank was left out.
#[derive(Clone, Copy)]
pub struct Hole {
    pub row: usize,
    pub column: usize,
    /// Whether nothing shows it but the row being short.
    pub is_assumed: bool,
}

impl Hole {
    /// The one place that can be the blank of cells that have none. They have this size, if it is known.
    pub fn find(cells: &Cells, size: Option<Size>) -> Option<Self> {
        if let [row] = &cells.rows[..] {
            return Self::at_end_of_list(row, size);
        }
        let width = cells.rows.iter().map(Row::width).max()?;
        let (short, full): (Vec<_>, Vec<_>) =
            cells.rows.iter().enumerate().partition(|(_, row)| row.width() < width);
        let [(row, short)] = short[..] else { return None };
        if short.width() + 1 < width || !(short.is_whole_line || short.is_delimited) {
            return None;
        }
        let full: Vec<_> = full.into_iter().map(|(_, row)| row).collect();
        if full.iter().any(|row| row.is_delimited != short.is_delimited) {
            return None;
        }
        let column = lacking_column(short, &full).or_else(|| unaligned_end(short, &full))?;
        let is_at_end = column == short.width();
        let is_shown = short.is_delimited && short.ends_in_gap;
        // A spreadsheet turns the row `045` into `45`, which would look like `450`.
        let may_lack_zero = cells.is_unseparated && !short.ends_in_gap;
        if is_at_end && !is_shown && (may_lack_zero || !short.is_whole_line) {
            return None;
        }
        Some(Self { row, column, is_assumed: is_at_end && !is_shown })
    }

    /// As in `,1,2,3`. A delimiter after the last of nine tiles does not make a tenth.
    fn at_end_of_list(row: &Row, size: Option<Size>) -> Option<Self> {
        let cells = row.width() + 1;
        let makes_size = size.map_or(Size::usual(cells).is_ok(), |size| size.cells() == cells);
        let column = match (row.starts_with_gap(), row.ends_in_gap) {
            (true, false) => 0,
            (false, true) if row.is_delimited => row.width(),
            _ => return None,
        };
        makes_size.then_some(Self { row: 0, column, is_assumed: false })
    }
}

/// The column that a row lacks, where the cells of all rows line up on their left or on their right.
fn lacking_column(short: &Row, full: &[&Row]) -> Option<usize> {
    let edges: [fn(&Range<usize>) -> usize; 2] = [|place| place.start, |place| place.end];
    let lines_up_without = |&column: &usize| {
        edges.iter().any(|edge| {
            full.iter().all(|row| {
                let others = row.places[..column].iter().chain(&row.places[column + 1..]);
                others.map(edge).eq(short.places.iter().map(edge))
            })
        })
    };
    let mut columns = (0..=short.width()).filter(lines_up_without);
    columns.next().filter(|_| columns.next().is_none())
}

/// The end of a row that starts as the others do, and has no wider space than after any other tile.
fn unaligned_end(short: &Row, full: &[&Row]) -> Option<usize> {
    let has_single_spaces =
        |row: &Row| row.places.windows(2).all(|pair| pair[1].start == pair[0].end + 1);
    let starts_alike = |row: &Row| row.places[0].start == short.places[0].start;
    let is_plain = has_single_spaces(short) && full.iter().all(|row| starts_alike(row));
    is_plain.then_some(short.width())
}
