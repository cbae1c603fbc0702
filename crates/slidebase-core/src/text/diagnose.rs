//! Finds the likely cause when text is no board, so that the message can name it.

use super::{cells, prose::is_moves, raw_board::RawBoard};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Alphabet, Cause, Tile, TileSet, Tiles},
};

/// Four cells that make a 2x2 board are too easily found by chance.
const FEWEST_TELLING_CELLS: usize = 6;

/// What a piece that is no board may be instead: moves, or a spreadsheet's row.
pub(super) fn other_content(text: &str) -> Option<Cause> {
    if is_moves(text) {
        return Some(Cause::Moves);
    }
    let delimiters = [',', ';', '\t', '"', ' '];
    delimiters
        .into_iter()
        .any(|delimiter| has_board_in_column(text, delimiter))
        .then_some(Cause::Columns)
}

fn has_board_in_column(text: &str, delimiter: char) -> bool {
    let is_board = |field: &str| {
        let tiles = cells::read(field, TileSet::Distinct).tiles(None);
        tiles.is_ok_and(|tiles| tiles.count() >= FEWEST_TELLING_CELLS)
    };
    let mut fields = text.split(delimiter).filter(|field| !field.trim().is_empty());
    fields.clone().count() > 1
        && fields.any(|field| field.len() >= FEWEST_TELLING_CELLS && is_board(field))
}

/// Whether a row is a board of 3x3 or more, but for its first cell, its last, or both.
pub(super) fn has_board_beside_index(row: &RawBoard, size: Option<Size>) -> bool {
    let empty_blank = (row.top_row().inner_gaps == 1).then_some(0);
    let cells = row.cells + usize::from(empty_blank.is_some());
    if cells <= 9 || row.spelling.is_unseparated {
        return false;
    }
    let without_first = 1..row.cells;
    let without_last = 0..row.cells - 1;
    let without_both = 1..row.cells - 1;
    [without_first, without_last, without_both].into_iter().any(|kept| {
        let values = row.values().take(kept.end).skip(kept.start).chain(empty_blank);
        are_board(values.take(MAX_CELLS), size)
    })
}

/// The error for a row that is a board but for one cell. That may be a slip, and not an index.
pub(super) fn extra_cell(row: &RawBoard) -> Cause {
    let mut repeats = row.repeats().filter_map(|cell| row.values().nth(cell));
    match (repeats.next(), repeats.next()) {
        (Some(tile), None) if Size::usual(row.cells - 1).is_ok() => {
            Cause::ExtraCell { cells: row.cells, repeated: Tile(tile, row.alphabet()) }
        }
        _ => Cause::Columns,
    }
}

/// Whether a row ends in two boards, after at most an index and a size.
pub(super) fn is_start_and_goal(row: &RawBoard, size: Option<Size>) -> bool {
    const MOST_LEADING_CELLS: usize = 2;
    (0..=MOST_LEADING_CELLS.min(row.cells)).any(|skipped| {
        let half = (row.cells - skipped) / 2;
        let boards = row.values().skip(skipped);
        half >= FEWEST_TELLING_CELLS
            && skipped + 2 * half == row.cells
            && are_board(boards.clone().take(half), size)
            && are_board(boards.skip(half), size)
    })
}

/// Whether the left half of a grid is a board, and its right half another.
pub(super) fn is_side_by_side(grid: &RawBoard) -> bool {
    let width = grid.top_row().width;
    let Ok(size) = Size::new(grid.height, width / 2) else { return false };
    let half = |is_left: bool| {
        let cells = grid.values().enumerate();
        cells.filter(move |(cell, _)| (cell % width < width / 2) == is_left).map(|(_, tile)| tile)
    };
    are_board(half(true), Some(size)) && are_board(half(false), Some(size))
}

fn are_board(values: impl Iterator<Item = u32> + Clone, size: Option<Size>) -> bool {
    let tiles = Tiles::new(values, size, Alphabet::Numbers, TileSet::Distinct);
    tiles.is_ok_and(|tiles| tiles.grid().is_ok())
}
