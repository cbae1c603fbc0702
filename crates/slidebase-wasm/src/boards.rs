//! The board and the goal of a request. Each comes as text to read or, where JavaScript already knows
//! its rows and tiles, as those.

use slidebase::{Goal, Grid, Size, Tablebase};

use crate::fields::{Fields, Result};

/// The board, for a tablebase's goal.
pub fn board(fields: &Fields, tablebase: &Tablebase) -> Result<Grid> {
    let Some(board) = from_tiles(fields, "boardSize", "boardTiles")? else {
        return Ok(tablebase.read(fields.text_or_empty("board"))?);
    };
    // This refuses a board of another size than the goal's.
    let goal = tablebase.goal_at(board.size())?;
    let has_own_numbers = goal.numbers().ne(goal.tiles().iter().copied());
    Ok(if has_own_numbers { tablebase.read(&board.to_string())? } else { board })
}

/// The board, where there is no goal. It must have the request's size, if there is one.
pub fn board_alone(fields: &Fields) -> Result<Grid> {
    let size: Option<Size> = fields.get("size")?;
    let Some(board) = from_tiles(fields, "boardSize", "boardTiles")? else {
        return Ok(Grid::parse(fields.text_or_empty("board"), size)?);
    };
    match size {
        Some(size) if size != board.size() => {
            Err(format!("the board is {}, but the size is {size}", board.size()).into())
        }
        _ => Ok(board),
    }
}

pub fn goal(fields: &Fields) -> Result<Option<Goal>> {
    match from_tiles(fields, "goalSize", "goalTiles")? {
        Some(board) => Ok(Some(board.into())),
        None => Ok(fields.get("goal")?),
    }
}

fn from_tiles(fields: &Fields, size_field: &str, tiles_field: &str) -> Result<Option<Grid>> {
    let Some(size) = fields.get(size_field)? else {
        return Ok(None);
    };
    let mut tiles = Vec::new();
    for tile in fields.text_or_empty(tiles_field).split(',') {
        tiles.push(tile.parse()?);
    }
    Ok(Some(Grid::new(size, &tiles)?))
}
