//! [`Unchecked`]: what stands in a board's place.

use super::{cells::Cells, diagnose::likelier_cause};
use crate::{
    Goal, InputError, Size,
    puzzle::{Cause, TileSet, Tiles},
};

/// What stands in a board's place, before it is known which tiles it may have.
#[derive(Clone, Debug)]
pub struct Unchecked {
    pub(super) cells: Result<Cells, Cause>,
    /// The size that the caller, a label or a line above it gives.
    pub(super) size: Option<Size>,
}

impl Unchecked {
    /// The name of a goal, if the text is one.
    pub fn of_name(text: &str) -> Option<Self> {
        goal_named(text).map(|_| Self { cells: Ok(Cells::read(text)), size: None })
    }

    /// Its tiles, if they are of this set.
    pub fn tiles(&self, tile_set: TileSet) -> Result<Tiles, InputError> {
        let cells = self.cells.as_ref().map_err(|&cause| cause)?;
        let tiles = cells.tiles(self.size, tile_set);
        if tiles.is_err() && self.named_goal().is_some() {
            return Err(Cause::NoBoard.into());
        }
        Ok(tiles.map_err(|cause| likelier_cause(cells, self.size).unwrap_or(cause))?)
    }

    /// The goal that it names, if it is such as `snail`.
    pub fn named_goal(&self) -> Option<Goal> {
        goal_named(&self.cells.as_ref().ok()?.text)
    }

    /// The row, counted from 1, at whose end the blank is put only because that row is short.
    pub fn row_of_assumed_blank(&self) -> Option<usize> {
        let hole = self.cells.as_ref().ok()?.hole(self.size)?;
        hole.is_assumed.then_some(hole.row + 1)
    }
}

/// `blank_first` and `blank first` are `blank-first`.
fn goal_named(text: &str) -> Option<Goal> {
    const LONGEST_NAME: usize = "split-square-fringe".len();
    let name = text.trim_matches([' ', '"', ',', ';']);
    (name.len() <= LONGEST_NAME).then(|| Goal::named(&name.replace(['_', ' '], "-")))?
}
