//! Boards and goals from arrays of bytes.
//!
//! The library takes identical tiles only from text, so such an array is written out for its reader.
//! That reader knows many spellings, and so what it has read is compared with the bytes.

use slidebase::{Goal, Grid, Size, Tablebase};

use crate::status::{Failure, SB_ERROR_BOARD};

/// The board with these tiles, for a tablebase that has this goal.
pub fn read_board(tiles: &[u8], tablebase: &Tablebase, goal: &Grid) -> Result<Grid, Failure> {
    let size = goal.size();
    if tiles.len() != size.cells() || !has_identical_tiles(goal.tiles()) {
        return Ok(Grid::new(size, tiles)?);
    }
    let board = tablebase.read(&as_text(tiles, size))?;
    check_read_as_given(&board, tiles)?;
    Ok(board)
}

/// The goal with these tiles. The tablebase's goal must then pass [`check_read_as_given`].
pub fn read_goal(tiles: &[u8], size: Size) -> Result<Goal, Failure> {
    if tiles.len() != size.cells() || !has_identical_tiles(tiles) {
        return Ok(Grid::new(size, tiles)?.into());
    }
    Ok(as_text(tiles, size).parse()?)
}

pub fn check_read_as_given(read: &Grid, given: &[u8]) -> Result<(), Failure> {
    if read.tiles() != given {
        let message = "a board with identical tiles needs exactly one 0, which is the blank";
        return Err(Failure::new(SB_ERROR_BOARD, message));
    }
    Ok(())
}

fn has_identical_tiles(tiles: &[u8]) -> bool {
    let mut is_seen = [false; 1 << u8::BITS];
    for &tile in tiles {
        if is_seen[usize::from(tile)] {
            return true;
        }
        is_seen[usize::from(tile)] = true;
    }
    false
}

fn as_text(tiles: &[u8], size: Size) -> String {
    let rows: Vec<_> = tiles.chunks(size.columns()).collect();
    format!("{rows:?}")
}
