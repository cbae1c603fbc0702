//! A board as it was written, before it is known whether it is a start or a goal.

use slidebase::{Goal, Grid, InputError, Metric, Size};
use slidebase_core::{
    puzzle::{Expected, Puzzle, TileSet, Tiles},
    text::{Unchecked, read_unchecked, size_in_words},
};

use crate::item::Problem;

/// What some text is as a board with the expected tiles.
pub struct Written {
    pub tiles: Result<Tiles, Problem>,
    /// If it is no such board, the text may still be a goal with other tiles, or the start of one.
    unchecked: Option<Unchecked>,
    /// The row at whose end the blank was put, only because that row is short.
    pub row_of_assumed_blank: Option<usize>,
}

impl Written {
    pub fn new(board: Unchecked, tile_set: TileSet) -> Self {
        match board.tiles(tile_set) {
            Ok(tiles) => {
                Self { row_of_assumed_blank: board.row_of_assumed_blank(), ..tiles.into() }
            }
            Err(error) => Self { unchecked: Some(board), ..Problem::from(error).into() },
        }
    }

    /// Reads an argument, a cell, or the value of a key.
    pub fn read(text: &str, expected: Expected) -> Self {
        if let Some(named) = Unchecked::of_name(text) {
            return Self::new(named, expected.tile_set);
        }
        match read_unchecked(text, expected) {
            Ok(board) => Self::new(board, expected.tile_set),
            Err(error) => Problem::from(error).into(),
        }
    }

    /// The same, in any size that the rest of its row gives it. `words` has the names and the values there.
    pub fn sized_by(self, words: impl FnOnce() -> String) -> Self {
        const CELLS_OF_ONE_SIZE: [usize; 3] = [4, 9, 25];
        let Ok(tiles) = &self.tiles else { return self };
        if tiles.shape().is_some() || CELLS_OF_ONE_SIZE.contains(&tiles.count()) {
            return self;
        }
        match size_in_words(&words(), tiles.count(), None)
            .and_then(|size| size.map(|size| tiles.in_size(size)).transpose())
        {
            Ok(sized) => sized.map_or(self, Self::from),
            Err(error) => Problem::from(error).into(),
        }
    }

    /// The board, where it has no goal of its own.
    pub fn alone(&self) -> Result<Grid, Problem> {
        Ok(self.tiles.clone()?.grid()?)
    }

    /// The number of its cells, if it could be a board of any puzzle.
    pub fn cells(&self) -> Option<usize> {
        let tiles = self.tiles.clone().ok().or_else(|| self.with_tiles(TileSet::Goal));
        tiles.map(|tiles| tiles.count())
    }

    /// The board and its goal, in the size that either shows.
    pub fn with_goal(&self, goal: &Self) -> Result<(Grid, Goal), Problem> {
        let problem = match &goal.tiles {
            Ok(goal) => {
                let start = in_size(self.tiles.clone()?, goal.shape())?;
                let goal = goal.grid_of(start.size()).map_err(Problem::in_goal)?;
                return Ok((start, goal.into()));
            }
            Err(problem) => Problem::in_goal(problem.clone()),
        };
        if let Some(named) = goal.unchecked.as_ref().and_then(Unchecked::named_goal) {
            return admitted(self.tiles.clone()?, named);
        }
        let Some(goal) = goal.with_tiles(TileSet::Goal) else {
            return self.tiles.clone().and(Err(problem));
        };
        match &self.tiles {
            // Beside an ordinary start, other tiles are likelier a slip in the goal.
            Ok(start) if start.tile_set() != goal.tile_set() => Err(problem),
            Ok(start) => admitted(*start, goal.goal()),
            Err(own) => admitted(self.with_tiles(goal.tile_set()).ok_or(own.clone())?, goal.goal()),
        }
    }

    fn with_tiles(&self, tile_set: TileSet) -> Option<Tiles> {
        self.unchecked.as_ref()?.tiles(tile_set).ok()
    }
}

impl From<Tiles> for Written {
    fn from(tiles: Tiles) -> Self {
        Self { tiles: Ok(tiles), unchecked: None, row_of_assumed_blank: None }
    }
}

impl From<Problem> for Written {
    fn from(problem: Problem) -> Self {
        Self { tiles: Err(problem), unchecked: None, row_of_assumed_blank: None }
    }
}

/// A start and a goal, if the start has the goal's size and tiles.
fn admitted(start: Tiles, goal: Goal) -> Result<(Grid, Goal), Problem> {
    let start = in_size(start, goal.size())?;
    let puzzle = Puzzle::new(&goal, start.size(), Metric::default());
    puzzle.map_err(Problem::in_goal)?.admit(&start)?;
    Ok((start, goal))
}

/// A start in the size that it shows, or else in that of its goal.
fn in_size(start: Tiles, goal_size: Option<Size>) -> Result<Grid, InputError> {
    match start.shape().or(goal_size) {
        Some(size) => start.grid_of(size),
        None => start.grid(),
    }
}
