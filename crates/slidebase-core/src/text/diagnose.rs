//! Finds the likely cause when cells are no board, so that the message can name it.

use alloc::vec::Vec;

use super::{cells::Cells, words::is_moves};
use crate::{
    Size,
    limits::MAX_CELLS,
    puzzle::{Alphabet, Cause, Tile, TileSet, Tiles},
};

/// Four cells that make a 2x2 board are too easily found by chance.
const FEWEST_TELLING_CELLS: usize = 6;
/// A line may have an index and a size before its boards.
const MOST_LEADING_CELLS: usize = 2;

/// What cells that are no board may be, if that is likelier than a slip among them.
pub fn likelier_cause(cells: &Cells, size: Option<Size>) -> Option<Cause> {
    if is_moves(&cells.text) {
        return Some(Cause::Moves);
    }
    if cells.len() > 2 * MAX_CELLS + MOST_LEADING_CELLS {
        return None;
    }
    if has_board_in_column(&cells.text) {
        return Some(Cause::Columns);
    }
    let values = cells.values(TileSet::Distinct);
    if cells.height() > 1 {
        return is_side_by_side(&values, cells.height()).then_some(Cause::SideBySide);
    }
    if is_start_and_goal(&values, size) {
        return Some(Cause::StartAndGoal);
    }
    // The top row of a solved 9x9 or 16x16 grid is a board, and this may be a row below it.
    let count = values.len();
    if matches!(count, 9 | 16) && values.iter().all(|&tile| tile == 0 || tile as usize > count) {
        return Some(Cause::RowOfLarger { cells: count });
    }
    let is_beside_index = !cells.is_unseparated && has_board_beside_index(&values, size);
    is_beside_index.then(|| extra_cell(&values, cells.alphabet()))
}

fn has_board_in_column(text: &str) -> bool {
    let is_board = |field: &str| {
        let cells = Cells::read(field);
        cells.len() >= FEWEST_TELLING_CELLS && cells.is_sound()
    };
    [',', ';', '\t', '"', ' '].into_iter().any(|delimiter| {
        let mut fields = text.split(delimiter).filter(|field| !field.trim().is_empty());
        fields.clone().count() > 1 && fields.any(is_board)
    })
}

/// Whether a row is a board of 3x3 or more, but for its first cell, its last, or both.
fn has_board_beside_index(values: &[u32], size: Option<Size>) -> bool {
    const CELLS_OF_3X3: usize = 9;
    let [_, inner @ .., _] = values else { return false };
    values.len() > CELLS_OF_3X3
        && [&values[1..], &values[..values.len() - 1], inner]
            .iter()
            .any(|kept| are_board(kept, size))
}

/// The error for a row that is a board but for a cell at its end. That may be a slip, and not an index.
fn extra_cell(values: &[u32], alphabet: Alphabet) -> Cause {
    let cells = values.len();
    match (0..cells).find(|&cell| values[..cell].contains(&values[cell])) {
        Some(cell) if Size::usual(cells - 1).is_ok() => {
            Cause::ExtraCell { cells, repeated: Tile(values[cell], alphabet) }
        }
        _ => Cause::Columns,
    }
}

fn is_start_and_goal(values: &[u32], size: Option<Size>) -> bool {
    (0..=MOST_LEADING_CELLS).filter_map(|leading| values.get(leading..)).any(|boards| {
        let (start, goal) = boards.split_at(boards.len() / 2);
        start.len() >= FEWEST_TELLING_CELLS && are_board(start, size) && are_board(goal, size)
    })
}

/// Whether the left half of a grid is a board, and its right half another.
fn is_side_by_side(values: &[u32], rows: usize) -> bool {
    let Ok(size) = Size::new(rows, values.len() / rows / 2) else { return false };
    [0, 1].into_iter().all(|side| {
        let half = values.chunks(size.columns()).skip(side).step_by(2);
        are_board(&half.flatten().copied().collect::<Vec<_>>(), Some(size))
    })
}

fn are_board(values: &[u32], size: Option<Size>) -> bool {
    let tiles = || Tiles::new(values.iter().copied(), size, Alphabet::Numbers, TileSet::Distinct);
    values.len() <= MAX_CELLS && tiles().is_ok_and(|tiles| tiles.grid().is_ok())
}
