//! Finds the likely cause when text is no board, so that the message can name it.

use super::{cells, prose::is_moves, raw_board::RawBoard};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Alphabet, Cause, TileSet, Tiles},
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

fn are_board(values: impl Iterator<Item = u32> + Clone, size: Option<Size>) -> bool {
    let tiles = Tiles::new(values, size, Alphabet::Numbers, TileSet::Distinct);
    tiles.is_ok_and(|tiles| tiles.grid().is_ok())
}
