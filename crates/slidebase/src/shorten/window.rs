//! A stretch of a path as a puzzle of its own.

use std::ops::Range;

use crate::{
    Error, Grid, Size,
    draw::Film,
    segment::{end_of, numbered_board},
};

/// A stretch of moves, on the small rectangle that it needs. The tiles are numbered anew.
pub struct Window {
    pub start: Grid,
    pub end: Grid,
}

impl Window {
    pub fn new(path: &Film, stretch: Range<usize>) -> Result<Self, Error> {
        let boards = &path.boards()[stretch.start..=stretch.end];
        let size = boards[0].size();
        let row_of_blank = |board: &Grid| board.blank() / size.columns();
        let column_of_blank = |board: &Grid| board.blank() % size.columns();
        let rows = lines_around(boards.iter().map(row_of_blank), size.rows());
        let columns = lines_around(boards.iter().map(column_of_blank), size.columns());

        let row = row_of_blank(&boards[0]) - rows.start;
        let column = column_of_blank(&boards[0]) - columns.start;
        let cropped = Size::new(rows.len(), columns.len())?;
        let start = numbered_board(cropped, row * columns.len() + column)?;
        Ok(Self { start, end: end_of(start, &path.moves()[stretch])? })
    }
}

/// The rows or columns that the blank visits, and one more on each side where the board has one, since a
/// shorter way may go round outside them.
fn lines_around(visited: impl Iterator<Item = usize> + Clone, lines: usize) -> Range<usize> {
    let first = visited.clone().min().unwrap_or(0);
    let last = visited.max().unwrap_or(0);
    first.saturating_sub(1)..lines.min(last + 2)
}
