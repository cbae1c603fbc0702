//! [`Tablebase`], the facade. Each call asks the planner in `method.rs` how to answer, and matches on that.
//!
//! This file has the goal and the settings, and `request` makes them. `look_up` reads a complete table.
//! Each of the other files adds one family of calls.

mod bound;
mod census;
mod exact;
mod grade;
mod judge;
mod look_up;
mod proofs;
mod quick;
mod request;
mod review;
mod shorten;
mod stages;
mod tables;

use std::{fmt, path::Path, sync::Arc};

use slidebase_core::{
    puzzle::{TileSet, raw::refuse_identical_tiles},
    text::{Expected, read_one},
};

pub use self::{
    census::Census,
    grade::{Grade, Grader, KnownDistance, Reply},
    look_up::Layers,
    quick::Quick,
    request::Request,
    review::{Mistake, Review},
    shorten::{Shortened, Stretch},
    stages::{Stage, StagedSolution},
};
use crate::{
    AnyBoard, Board, Error, Goal, Grid, Metric, Options, Size,
    goal::SizedGoal,
    method::Planner,
    search::TimeLimit,
    tables::{TableCache, Tables},
};

/// Answers boards of every size. It chooses the method, builds each table when it is first needed,
/// and mends one that is damaged. It can be shared between threads, and its clones share its tables.
///
/// Each call takes a [`Grid`] or a packed [`Board`](crate::Board). [`Request`](crate::Request) has
/// the settings.
///
/// ```
/// use slidebase::{Grid, Notation, Tablebase};
///
/// let tablebase = Tablebase::new();
/// let board: Grid = "2 3 4/1 5 x/7 6 8".parse()?;
/// assert_eq!(tablebase.distance(board)?, Some(19));
/// assert_eq!(tablebase.count_solutions(board)?, 4);
/// assert!(tablebase.check(board, "ullddrurdllurdruldr", Notation::Blank)?.is_accepted());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Tablebase {
    cache: Arc<TableCache>,
    pub(crate) goal: Goal,
    size: Option<Size>,
    pub(crate) options: Options,
    time_limit: TimeLimit,
    /// Where searches keep their progress.
    checkpoint: Option<Arc<Path>>,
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
        Ok(self.own_goal()?.example())
    }

    /// As [`Tablebase::goal`], for boards of this size.
    pub fn goal_at(&self, size: Size) -> Result<Grid, Error> {
        Ok(self.sized_goal(size)?.example())
    }

    /// The goal for boards of this size as text, such as `1 2/3 0`, `1 ?/? ?` or `rows`.
    pub fn goal_text(&self, size: Size) -> Result<String, Error> {
        Ok(self.sized_goal(size)?.to_string())
    }

    /// Reads a board as [`Grid::parse`] does, with this size, and with identical tiles if the goal has them.
    pub fn read(&self, text: &str) -> Result<Grid, Error> {
        Ok(read_one(text, self.expected())?.grid()?)
    }

    /// What a reader may expect of the boards.
    #[doc(hidden)]
    pub fn expected(&self) -> Expected {
        let has_identical_tiles = self.goal.is_alike()
            && self.goal().is_ok_and(|goal| refuse_identical_tiles(&goal).is_err());
        let tile_set = if has_identical_tiles { TileSet::WithIdentical } else { TileSet::Distinct };
        Expected { size: self.size, tile_set }
    }

    /// Whether any moves lead from `board` to the goal. This needs no table.
    pub fn is_solvable(&self, board: impl AnyBoard) -> Result<bool, Error> {
        Ok(self.sized_goal(board.size())?.is_reached_from(&board.into())?)
    }

    /// [`Tablebase::is_solvable`] for each board, and faster.
    pub fn are_solvable<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<bool>, Error> {
        let mut answers = Vec::with_capacity(boards.len());
        for boards in boards.chunk_by(|one, next| one.size() == next.size()) {
            let goal = self.sized_goal(boards[0].size())?;
            if let (Some(packed), SizedGoal::Board(goal)) = (B::packed(boards), goal) {
                let goal = Board::try_from(goal)?;
                answers.extend(packed.iter().map(|board| board.can_reach(goal)));
                continue;
            }
            for &board in boards {
                answers.push(goal.is_reached_from(&board.into())?);
            }
        }
        Ok(answers)
    }

    /// Whether `board` meets the goal.
    pub fn is_solved(&self, board: impl AnyBoard) -> Result<bool, Error> {
        Ok(self.sized_goal(board.size())?.is_met_by(&board.into())?)
    }

    /// The goal for boards of this size.
    pub(crate) fn sized_goal(&self, size: Size) -> Result<SizedGoal, Error> {
        match self.size {
            Some(goal) if goal != size => Err(Error::WrongSize { board: size, goal }),
            _ => Ok(SizedGoal::new(&self.goal, size)?),
        }
    }

    /// The goal, at the size that the request or its own tiles show.
    pub(crate) fn own_goal(&self) -> Result<SizedGoal, Error> {
        match self.size {
            Some(size) => self.sized_goal(size),
            None => self.sized_goal(self.goal.implied_size()?),
        }
    }

    pub(crate) fn tables(&self) -> Tables<'_> {
        Tables { cache: &self.cache, options: &self.options }
    }

    pub(crate) fn planner(&self) -> Planner<'_> {
        Planner { tables: self.tables() }
    }

    /// The same, with the timeout running from now and over all its calls together.
    pub(crate) fn with_shared_timeout(&self) -> Self {
        Self { time_limit: self.time_limit.shared_from_now(), ..self.clone() }
    }
}

/// The size of the boards, if there are some and they all have one.
fn common_size<B: AnyBoard>(boards: &[B]) -> Option<Size> {
    let size = boards.first()?.size();
    boards.iter().all(|board| board.size() == size).then_some(size)
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("goal", &self.goal().ok())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
