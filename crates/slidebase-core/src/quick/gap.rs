//! The *gap* is the blank's distance to the nearest tile of a line that is not home. The line is the top row.

use core::array::from_fn;

use crate::limits::MAX_SIDE;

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
