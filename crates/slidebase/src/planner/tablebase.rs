use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use slidebase_core::{
    puzzle::{TileSet, raw::refuse_identical_tiles},
    text::{Expected, read_one},
};

use super::shelf::Shelf;
use crate::{AnyBoard, Error, Goal, Grid, Metric, Options, Size};

/// Answers boards of every size. It chooses the method, builds each table when it is first needed,
/// and mends one that is damaged. It can be shared between threads, and its clones share its tables.
///
/// Each call takes a [`Grid`] or a packed [`Board`](crate::Board). [`Request`](crate::Request) has
/// the settings.
///
/// ```
/// use slidebase::{Grid, Notation, Tablebase};
///
/// let (tablebase, board) = (Tablebase::new(), "2 3 4/1 5 x/7 6 8".parse::<Grid>()?);
/// assert_eq!(tablebase.distance(board)?, Some(19));
/// assert_eq!(tablebase.count_solutions(board)?, 4);
/// assert!(tablebase.check(board, "ullddrurdllurdruldr", Notation::Blank)?.is_accepted());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Tablebase {
    pub(super) shelf: Arc<Shelf>,
    pub(crate) goal: Goal,
    pub(super) size: Option<Size>,
    pub(crate) options: Options,
    pub(super) limit: Limit,
}

/// How long searches may take.
#[derive(Clone, Copy, Default)]
pub(super) enum Limit {
    #[default]
    None,
    Each(Duration),
    Until(Instant),
}

impl Tablebase {
    /// The standard goal at every size, in single-tile moves, with the usual table directory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same tables and settings, for another goal.
    #[must_use]
    pub fn for_goal(&self, goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), ..self.clone() }
    }

    /// The same, but its builds and searches end once `stop` returns `true`. It replaces the one from
    /// [`Options::stop_when`].
    #[must_use]
    pub fn stop_when(&self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { options: self.options.clone().stop_when(stop), ..self.clone() }
    }

    /// The size of every board, if the request, the goal's rows or a given table shows one.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// What counts as a move.
    pub fn metric(&self) -> Metric {
        self.options.metric.unwrap_or_default()
    }

    /// The goal, if its size is known. For one with alike tiles, it is a board that meets it.
    pub fn goal(&self) -> Result<Grid, Error> {
        self.goal_at(self.size.map_or_else(|| self.goal.implied_size(), Ok)?)
    }

    /// As [`Tablebase::goal`], for boards of this size.
    pub fn goal_at(&self, size: Size) -> Result<Grid, Error> {
        match self.size {
            Some(goal) if goal != size => Err(Error::WrongSize { board: size, goal }),
            _ => example(&self.goal, size),
        }
    }

    /// The goal for boards of this size as text, such as `1 2/3 0`, `1 ?/? ?` or `rows`.
    pub fn goal_text(&self, size: Size) -> Result<String, Error> {
        let example = self.goal_at(size)?;
        Ok(self.goal.target(size)?.map_or_else(|| example.to_string(), |target| target.to_string()))
    }

    /// Reads a board as [`Grid::parse`] does, with this size, and with identical tiles if the goal has them.
    pub fn read(&self, text: &str) -> Result<Grid, Error> {
        Ok(read_one(text, self.expected())?.grid()?)
    }

    /// What a reader may expect of the boards.
    #[doc(hidden)]
    pub fn expected(&self) -> Expected {
        let has_twins = self.goal.is_alike()
            && self.goal().is_ok_and(|goal| refuse_identical_tiles(&goal).is_err());
        Expected {
            size: self.size,
            tile_set: if has_twins { TileSet::WithIdentical } else { TileSet::Distinct },
        }
    }

    /// Whether any moves lead from `board` to the goal. This needs no table.
    pub fn is_solvable(&self, board: impl AnyBoard) -> Result<bool, Error> {
        let (board, goal) = (board.into(), self.goal_at(board.size())?);
        Ok(match self.goal.target(board.size())? {
            Some(target) => target.admit(&board).map(|()| target.is_reached_from(&board)),
            None => refuse_identical_tiles(&board).map(|()| goal.can_reach(&board)),
        }?)
    }

    /// Whether `board` meets the goal.
    pub fn is_solved(&self, board: impl AnyBoard) -> Result<bool, Error> {
        let (board, goal) = (board.into(), self.goal_at(board.size())?);
        Ok(match self.goal.target(board.size())? {
            Some(target) => target.admit(&board).map(|()| target.is_met_by(&board))?,
            None => board == goal,
        })
    }

    /// The same, with the timeout running from now and over all its calls.
    pub(crate) fn started(&self) -> Self {
        Self { limit: self.deadline().map_or(Limit::None, Limit::Until), ..self.clone() }
    }

    /// When a search that starts now must end.
    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.limit {
            Limit::None => None,
            Limit::Each(timeout) => Instant::now().checked_add(timeout),
            Limit::Until(deadline) => Some(deadline),
        }
    }

    /// The options, which also stop at a deadline.
    pub(super) fn until(&self, deadline: Option<Instant>) -> Options {
        let options = self.options.clone();
        let Some(deadline) = deadline else { return options };
        self.options.clone().stop_when(move || Instant::now() >= deadline || options.is_stopped())
    }
}

/// A board of this size that meets a goal.
pub(super) fn example(goal: &Goal, size: Size) -> Result<Grid, Error> {
    Ok(goal.target(size)?.map_or_else(|| goal.grid(size), |target| Ok(target.example))?)
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("goal", &self.goal().ok())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
