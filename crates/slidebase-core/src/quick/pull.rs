//! What draws tiles home while a line is solved. It takes the place of the learned terms for single tiles, which
//! would improve the whole board and never finish the line. The line is the top row.
//!
//! The line's tiles are pulled hardest, and the blank is pulled to the nearest of them. Every other tile is
//! pulled too, so that it drifts homewards when the blank passes. The numbers are in the units of a score, and
//! were tuned on random 16x16 boards.

use core::array::from_fn;

use super::offsets::Offset;
use crate::{Metric, limits::MAX_SIDE};

/// The pull on a tile of the line, on one of each of the lines that come next, and on any other.
const IN_LINE: Pull = Pull::new(160, 13);
const IN_NEXT_LINES: [Pull; 6] = [
    Pull::new(104, 12),
    Pull::new(75, 11),
    Pull::new(56, 10),
    Pull::new(43, 9),
    Pull::new(34, 9),
    Pull::new(27, 9),
];
const IN_THE_REST: Pull = Pull::new(18, 8);
/// For each cell of the *gap*, which is the blank's distance to the nearest tile of the line that is not home.
const FOR_GAP: i16 = 44;

/// What one tile adds to a score.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    /// For each cell of its distance.
    for_distance: i16,
    /// For each unit of its squared distance, so that the farthest tiles are served first.
    for_square: i16,
}

impl Pull {
    const fn new(for_distance: i16, for_square: i16) -> Self {
        Self { for_distance, for_square }
    }

    /// The pull on the tile whose home is in this row and column.
    pub fn on_tile(row: u8, column: u8, metric: Metric) -> Self {
        let pull = if row == 0 {
            IN_LINE
        } else {
            // Columns and rows are solved by turns, and the left column is next.
            let lines_between = (2 * column).min(2 * row - 1);
            IN_NEXT_LINES.get(usize::from(lines_between)).copied().unwrap_or(IN_THE_REST)
        };
        Self::new(in_metric(pull.for_distance, metric), in_metric(pull.for_square, metric))
    }

    #[inline(always)]
    pub fn score(self, offset: &Offset) -> i32 {
        i32::from(self.for_distance) * i32::from(offset.distance)
            + i32::from(self.for_square) * i32::from(offset.square)
    }
}

/// What each cell of the gap adds to a score.
pub(super) fn for_gap(metric: Metric) -> i32 {
    in_metric(FOR_GAP, metric).into()
}

fn in_metric(pull: i16, metric: Metric) -> i16 {
    match metric {
        Metric::Stm => pull,
        // A multi-tile move slides about two tiles.
        Metric::Mtm => pull / 2,
    }
}

/// A *list* has the row of each tile of the line, and then the column of each.
pub(super) const LIST_BYTES: usize = 2 * MAX_SIDE;
/// The row and the column that are listed for a tile that is home. No cell is near them.
pub(super) const FAR: u8 = 100;

/// Notes the row and the column of a tile of the line, which is named by the column of its home.
#[inline(always)]
pub(super) fn list_tile(list: &mut [u8], tile: u8, row: u8, column: u8) {
    let is_home = row == 0 && column == tile;
    list[usize::from(tile)] = if is_home { FAR } else { row };
    list[MAX_SIDE + usize::from(tile)] = if is_home { FAR } else { column };
}

/// The gap of a blank in this row and column, or 0 if the line is done. `moved` is a tile that has slid from
/// there since the list was written, and may have reached its home.
///
/// This is written lane by lane, so that it becomes vector code.
#[inline(always)]
pub(super) fn gap(list: &[u8], row: u8, column: u8, moved: u8, moved_home: bool) -> u8 {
    let list = &list[..LIST_BYTES];
    let to_moved = if moved_home { FAR } else { 1 };
    let distances: [u8; MAX_SIDE] = from_fn(|tile| {
        let to_listed =
            list[tile].abs_diff(row).wrapping_add(list[MAX_SIDE + tile].abs_diff(column));
        if tile as u8 == moved { to_moved } else { to_listed }
    });
    let least = distances.into_iter().fold(u8::MAX, u8::min);
    if usize::from(least) < 2 * MAX_SIDE { least } else { 0 }
}

/// For `moved`, when no tile of the line has.
pub(super) const NO_TILE: u8 = u8::MAX;
