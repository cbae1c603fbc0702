//! A board as it was written, before it is known whether it is a start or a goal.

use slidebase::{Goal, Grid, InputError, Metric, Size};
use slidebase_core::{
    puzzle::{Puzzle, TileSet, Tiles},
    text::{Expected, read_one},
};

use crate::item::Problem;

/// What some text is as an ordinary board and, failing that, as a goal.
pub struct Written {
    pub tiles: Result<Tiles, Problem>,
    pub as_goal: Option<OtherGoal>,
}

/// A goal that is no ordinary board.
pub enum OtherGoal {
    /// It has identical tiles, or `?`. The start of such a goal may have identical tiles too.
    Alike(Tiles),
    /// Such as `snail` or `rows`.
    Named(Goal),
}

impl Written {
    /// Reads a cell, or the value of a key.
    pub fn read(text: &str, expected: Expected) -> Self {
        let tiles = read_one(text, expected);
        if tiles.is_ok() {
            return tiles.into();
        }
        let as_goal = match read_one(text, Expected { tile_set: TileSet::Goal, ..expected }) {
            Ok(tiles) => Some(OtherGoal::Alike(tiles)),
            Err(_) => text.parse().ok().map(OtherGoal::Named),
        };
        Self { as_goal, ..tiles.into() }
    }

    /// The board, where it has no goal of its own.
    pub fn alone(self) -> Result<Grid, Problem> {
        Ok(self.tiles?.grid()?)
    }

    /// The board and its goal, in the size that either shows.
    pub fn with_goal(&self, goal: &Self) -> Result<(Grid, Goal), Problem> {
        let problem = match (&goal.tiles, &goal.as_goal) {
            (Ok(goal), _) => {
                let start = in_size(self.tiles.clone()?, goal.shape())?;
                let goal = goal.grid_of(start.size()).map_err(Problem::in_goal)?;
                return Ok((start, goal.into()));
            }
            (_, Some(OtherGoal::Named(goal))) => return self.with_other_goal(*goal),
            (Err(problem), Some(OtherGoal::Alike(goal))) => {
                let pair = self.with_other_goal(goal.goal());
                // Beside an ordinary start, a repeated tile is likelier a slip in the goal.
                if pair.is_ok() || self.tiles.is_err() {
                    return pair;
                }
                problem
            }
            (Err(problem), None) => problem,
        };
        self.tiles.clone()?;
        Err(Problem::in_goal(problem.clone()))
    }

    fn with_other_goal(&self, goal: Goal) -> Result<(Grid, Goal), Problem> {
        let tiles = match &self.as_goal {
            Some(OtherGoal::Alike(tiles)) if goal.has_alike_tiles() => *tiles,
            _ => self.tiles.clone()?,
        };
        let start = in_size(tiles, goal.size())?;
        let puzzle = Puzzle::new(&goal, start.size(), Metric::default());
        puzzle.map_err(Problem::in_goal)?.admit(&start)?;
        Ok((start, goal))
    }
}

impl<E: Into<Problem>> From<Result<Tiles, E>> for Written {
    fn from(tiles: Result<Tiles, E>) -> Self {
        Self { tiles: tiles.map_err(Into::into), as_goal: None }
    }
}

impl From<Tiles> for Written {
    fn from(tiles: Tiles) -> Self {
        Self { tiles: Ok(tiles), as_goal: None }
    }
}

impl From<Problem> for Written {
    fn from(problem: Problem) -> Self {
        Self { tiles: Err(problem), as_goal: None }
    }
}

/// A start in the size that it shows, or else in that of its goal.
fn in_size(start: Tiles, goal_size: Option<Size>) -> Result<Grid, InputError> {
    match start.shape().or(goal_size) {
        Some(size) => start.grid_of(size),
        None => start.grid(),
    }
}
