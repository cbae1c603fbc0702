//! Writes answers. Most are the library's records.

use serde::Serialize;
use slidebase::Grid;

use crate::fields::Result;

pub fn write(answer: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&answer)?)
}

#[derive(Serialize)]
pub struct Board {
    rows: usize,
    columns: usize,
    tiles: Vec<u8>,
}

impl From<Grid> for Board {
    fn from(board: Grid) -> Self {
        let size = board.size();
        Self { rows: size.rows(), columns: size.columns(), tiles: board.numbers().collect() }
    }
}
