//! [`Tablebase`], the facade.
//!
//! This file has the puzzle and the settings, and `request` makes them. `ask` runs the method that
//! the planner gives for a question. Each of the other files adds one family of calls.

mod ask;
mod bound;
mod census;
mod exact;
mod grade;
mod phases;
mod play;
mod proofs;
mod quick;
mod request;
mod review;
mod shorten;
mod slips;
mod stages;
mod step;
mod summary;
mod tables;

use std::{fmt, path::Path, sync::Arc};

use slidebase_core::{
    puzzle::{Expected, Puzzle, TileSet},
    text::read_one,
};

pub use self::{
    census::Census,
    grade::{Grade, Grader, Reply},
    phases::Phase,
    quick::Quick,
    request::Request,
    review::{Mistake, Review},
    shorten::{Shortened, Stretch},
    slips::Slip,
    stages::{Stage, StagedSolution},
    step::Step,
    summary::Summary,
};
use crate::{
    AnyBoard, Board, Error, Goal, Grid, Metric, Options, Size,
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
    goal: Goal,
    size: Option<Size>,
    metric: Metric,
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
        self.metric
    }

    /// The goal, if its size is known. For one with alike tiles, it is a board that meets it.
    pub fn goal(&self) -> Result<Grid, Error> {
        Ok(*self.puzzle()?.example())
    }

    /// As [`Tablebase::goal`], for boards of this size.
    pub fn goal_at(&self, size: Size) -> Result<Grid, Error> {
        Ok(*self.puzzle_at(size)?.example())
    }

    /// The goal for boards of this size as text, such as `1 2/3 0`, `1 ?/? ?` or `rows`.
    pub fn goal_text(&self, size: Size) -> Result<String, Error> {
        Ok(self.puzzle_at(size)?.to_string())
    }

    fn tile_set(&self) -> TileSet {
        self.goal().map_or(TileSet::Distinct, |goal| TileSet::of(&goal))
    }

    /// Reads a board as [`Grid::parse`] does, with this size, and with the goal's own numbers or identical tiles.
    pub fn read(&self, text: &str) -> Result<Grid, Error> {
        Ok(read_one(text, Expected { size: self.size, tile_set: self.tile_set() })?.grid()?)
    }

    /// The board of the goal's size that has these tiles, row by row. They may be identical if the goal's are.
    pub fn board(&self, tiles: &[u8]) -> Result<Grid, Error> {
        Ok(self.puzzle()?.board(tiles)?)
    }

    /// Whether any moves lead from `board` to the goal. This needs no table.
    pub fn is_solvable(&self, board: impl AnyBoard) -> Result<bool, Error> {
        Ok(self.puzzle_at(board.size())?.is_solvable(&board.into())?)
    }

    /// [`Tablebase::is_solvable`] for each board, and faster.
    pub fn are_solvable<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<bool>, Error> {
        let mut answers = Vec::with_capacity(boards.len());
        for boards in boards.chunk_by(|one, next| one.size() == next.size()) {
            let puzzle = self.puzzle_at(boards[0].size())?;
            if puzzle.is_one_board()
                && let Ok(goal) = Board::try_from(*puzzle.example())
            {
                answers.extend(B::pack(boards)?.iter().map(|board| board.can_reach(goal)));
                continue;
            }
            for &board in boards {
                answers.push(puzzle.is_solvable(&board.into())?);
            }
        }
        Ok(answers)
    }

    /// Whether `board` meets the goal.
    pub fn is_solved(&self, board: impl AnyBoard) -> Result<bool, Error> {
        let board = board.into();
        let puzzle = self.puzzle_at(board.size())?;
        puzzle.admit(&board)?;
        Ok(puzzle.is_met_by(&board))
    }

    /// The puzzle for boards of this size.
    pub(crate) fn puzzle_at(&self, size: Size) -> Result<Puzzle, Error> {
        match self.size {
            Some(goal) if goal != size => Err(Error::WrongSize { board: size, goal }),
            _ => Ok(Puzzle::new(&self.goal, size, self.metric)?),
        }
    }

    /// The puzzle, at the size that the request or the goal's own tiles show.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Error> {
        match self.size {
            Some(size) => self.puzzle_at(size),
            None => self.puzzle_at(self.goal.implied_size()?),
        }
    }

    pub(crate) fn tables<'a>(&'a self, puzzle: &'a Puzzle) -> Tables<'a> {
        Tables { cache: &self.cache, options: &self.options, puzzle }
    }

    /// The same, with the timeout running from now and over all its calls together.
    pub(crate) fn with_shared_timeout(&self) -> Self {
        Self { time_limit: self.time_limit.shared_from_now(&self.options), ..self.clone() }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("goal", &self.goal().ok())
            .field("metric", &self.metric)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
