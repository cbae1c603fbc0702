//! The questions that a [`Solver`] answers about one board.

use std::{fmt, ops::ControlFlow, sync::Arc};

use slidebase_core::{
    engine::Engine,
    notation::{Replayer, exactly},
};

use crate::{
    Board, Error, Grid, Hint, Metric, Notation, Options, Path, TableInfo, Verdict,
    goal::SizedGoal,
    search::{BoundSource, Deadline, SearchPlan, TieredSearch},
    tables::{OpenTable, TableCache, TableId, Tables, files::TableBytes},
};

/// Answers packed boards for one goal, from one open table. It can be shared between threads, and is
/// cheap to clone. [`Tablebase`](crate::Tablebase) answers every size, and mends a damaged table.
///
/// ```
/// use slidebase::{Goal, Notation, Solver};
///
/// let solver = Solver::open(Goal::STANDARD.board("3x3".parse()?)?)?;
/// let board = "2 3 4/1 5 x/7 6 8".parse()?;
///
/// let hint = solver.hint(board)?.expect("it is solvable");
/// assert_eq!(hint.distance(), 19);
/// assert_eq!(hint.moves().map(|best| best.to_string()).collect::<Vec<_>>(), ["d", "l", "u"]);
/// assert_eq!(solver.count_paths(board)?, 4);
/// assert!(solver.check(board, "ullddrurdllurdruldr", Notation::Blank)?.is_accepted());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    pub(crate) table: Arc<OpenTable>,
    /// The table's bytes again, so that a look-up has one pointer less to follow.
    pub(crate) bytes: Arc<TableBytes>,
    pub(crate) engine: Arc<Engine>,
    pub(crate) options: Options,
}

impl Solver {
    pub(crate) fn new(table: Arc<OpenTable>, goal: Board, options: Options) -> Result<Self, Error> {
        let engine = table.engine(goal)?;
        Ok(Self { bytes: table.bytes.clone(), table, engine, options })
    }

    /// A solver on the same table for another goal: this one mirrored, turned or with its tiles renamed.
    pub fn for_goal(&self, goal: Board) -> Result<Self, Error> {
        Self::new(self.table.clone(), goal, self.options.clone())
    }

    /// A solver whose searches end with [`Error::Stopped`] once `stop` returns `true`. It replaces the
    /// one from [`Options::stop_when`].
    ///
    /// ```no_run
    /// use std::time::{Duration, Instant};
    ///
    /// let solver = slidebase::Solver::open("123456789abcdef0".parse()?)?;
    /// let deadline = Instant::now() + Duration::from_secs(1);
    /// let path = solver.stop_when(move || Instant::now() > deadline).solve("0c9dfbae37254861".parse()?)?;
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    #[must_use]
    pub fn stop_when(&self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { options: self.options.clone().stop_when(stop), ..self.clone() }
    }

    /// The goal that answers lead to.
    pub fn goal(&self) -> Board {
        self.engine.goal()
    }

    /// What the table's header says.
    pub fn info(&self) -> TableInfo {
        self.engine.info().clone()
    }

    /// The table's file, unless the table is only in memory.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.bytes.path()
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: Board) -> Result<Option<u32>, Error> {
        match self.engine.peek(|| self.bytes.entries(), board) {
            Some(distance) => Ok(distance),
            None => self.work_out_distance(board),
        }
    }

    #[cold]
    fn work_out_distance(&self, board: Board) -> Result<Option<u32>, Error> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup
                .distance(self.bytes.entries(), board)
                .map_err(|error| self.bytes.with_path(error)),
            None => Ok(self.solve(board)?.map(|path| path.len() as u32)),
        }
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// In single-tile moves it is the first in alphabetical order. Up to 12 cells nothing is allocated.
    #[inline]
    pub fn solve(&self, board: Board) -> Result<Option<Path>, Error> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup
                .solve(self.bytes.entries(), board)
                .map_err(|error| self.bytes.with_path(error)),
            None => self.search(board, |search| Ok(search.shortest_path()?.path())),
        }
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, Error> {
        match self.engine.admit(board)? {
            Some(lookup) => lookup
                .hint(self.bytes.entries(), board)
                .map_err(|error| self.bytes.with_path(error)),
            None => self.search(board, |search| search.hint()),
        }
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_paths(&self, board: Board) -> Result<Vec<Path>, Error> {
        let mut paths = Vec::new();
        self.each_path(board, |path| paths.push(*path))?;
        Ok(paths)
    }

    /// The number of shortest paths.
    pub fn count_paths(&self, board: Board) -> Result<u64, Error> {
        let mut count = 0;
        self.each_path(board, |_| count += 1)?;
        Ok(count)
    }

    fn each_path(&self, board: Board, mut visit: impl FnMut(&Path)) -> Result<(), Error> {
        let Some(lookup) = self.engine.admit(board)? else {
            for steps in self.search(board, |search| search.all_paths())?.unwrap_or_default() {
                visit(&steps.path());
            }
            return Ok(());
        };
        let visit = &mut |path: &Path| {
            visit(path);
            ControlFlow::Continue(())
        };
        lookup
            .each_path(self.bytes.entries(), board, visit)
            .map_err(|error| self.bytes.with_path(error))
    }

    /// Asks a search on the solver's pattern table, unless the board is unsolvable.
    #[inline(never)]
    fn search<T>(
        &self,
        board: Board,
        question: fn(&mut TieredSearch<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if !board.can_reach(self.goal()) {
            return Ok(None);
        }
        let cache = TableCache::with_given(self.table.clone());
        let tables = Tables { cache: &cache, options: &self.options };
        let goal = SizedGoal::Board(self.goal().into());
        let plan = SearchPlan::one_tier(goal, Metric::Stm, BoundSource::Patterns(TableId::Given));
        question(&mut TieredSearch::new(tables, plan, board.into(), Deadline::default())).map(Some)
    }

    /// Judges someone's answer for `board`: moves in a notation, or the word `unsolvable`.
    /// Letters may be in either case, with or without repeat counts and spaces.
    pub fn check(&self, board: Board, moves: &str, notation: Notation) -> Result<Verdict, Error> {
        self.engine.admit(board)?;
        let replayer = Replayer { metric: self.bytes.header().metric, notation };
        let is_solvable = board.can_reach(self.goal());
        let goal = Grid::from(self.goal());
        replayer
            .judge(&board.into(), moves, is_solvable, |end| *end == goal)?
            .verdict(|| self.distance(board).map(exactly))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.goal())
            .field("file", &self.file())
            .finish_non_exhaustive()
    }
}
