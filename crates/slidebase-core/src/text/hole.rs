//! Finds a blank that was left empty, and not written as a cell.

use super::{
    raw_board::{Alignment, RawBoard, Row},
    symbol::Symbol,
};

/// Where a blank was left empty.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    pub row: usize,
    pub column: usize,
}

impl Hole {
    /// The one place that can be the blank. It is in the narrowest row.
    pub fn find(board: &RawBoard) -> Option<Self> {
        let rows = board.rows();
        let row = (0..rows.len()).min_by_key(|&row| rows[row].width)?;
        let column = gap_in(board, rows[row]).or_else(|| space_in(board, row))?;
        Some(Self { row, column })
    }
}

/// The column of the empty cell or dash, as in `4,,2`.
fn gap_in(board: &RawBoard, row: Row) -> Option<usize> {
    // Beside an empty cell, a 0 at either end may be an index or a score, and not the blank.
    let ends = [board.symbols().first(), board.symbols().last()];
    let zero_may_be_index =
        board.height == 1 && !row.has_dash && ends.contains(&Some(&Symbol::Number(0)));
    if row.inner_gaps == 1 && zero_may_be_index {
        return Some(row.inner_gap_at);
    }

    // The empty cells that the full rows have on their left.
    let full_rows = board.rows().iter().filter(|other| other.width > row.width);
    let margin = full_rows.map(|full| full.leading_gaps).min();
    let is_no_row_short = board.rows().len() > 1 && margin.is_none();
    if board.has_blank() || is_no_row_short || row.inner_gaps > 1 {
        return None;
    }
    if row.inner_gaps == 1 {
        return Some(row.inner_gap_at);
    }
    let starts_with_gap = match margin {
        Some(margin) => row.leading_gaps > margin,
        None => row.leading_gaps > 0 && !row.has_trailing_gap,
    };
    if starts_with_gap {
        return Some(0);
    }
    let ends_with_gap = row.has_trailing_gap && row.leading_gaps == margin.unwrap_or(0);
    ends_with_gap.then_some(row.width)
}

/// The column that a row lacks, where the cells of all rows line up on their left or their right.
fn space_in(board: &RawBoard, row: usize) -> Option<usize> {
    let by_left_edges = missing_edge(board.rows(), row, |alignment| alignment.starts);
    let by_right_edges = missing_edge(board.rows(), row, |alignment| alignment.ends);
    let column = match (by_left_edges, by_right_edges) {
        (Some(left), Some(right)) if left != right => return None,
        (left, right) => left.or(right)?,
    };
    // A spreadsheet turns the row `045` into `45`, which would look like `450`.
    let may_lack_zero = board.spelling.is_unseparated && column == board.rows()[row].width;
    (!board.has_blank() && !may_lack_zero).then_some(column)
}

/// The one column whose edge all rows have but the `short` one.
fn missing_edge(rows: &[Row], short: usize, edges: fn(Alignment) -> u128) -> Option<usize> {
    let own = edges(rows[short].alignment?);
    let mut others =
        (0..rows.len()).filter(|&row| row != short).map(|row| rows[row].alignment.map(edges));
    let full = others.next()??;
    let lines_up = others.all(|other| other == Some(full));
    let missing = full ^ own;
    if !lines_up || !missing.is_power_of_two() || missing & own != 0 {
        return None;
    }
    let edges_before = own & (missing - 1);
    Some(edges_before.count_ones() as usize)
}
