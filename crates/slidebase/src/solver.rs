//! [`Solver`]: a handle on one table, for packed boards.

use std::{fmt, path::Path as FilePath};

use slidebase_core::search::Steps;

use crate::{
    Board, Error, Goal, Hint, Metric, Options, Path, Request, Solution, TableFile, Tablebase,
    planner::{BoundSource, CompleteTable, MANY_BOARDS, Method, Question, plan, table_for_paths},
    refusal::Refusal,
    tables::{LookUp, PackedTable},
};

/// Answers packed boards for one goal, from one open table, in the fewest nanoseconds. It can be shared
/// between threads, and is cheap to clone.
///
/// Up to 12 cells it reports damage that it meets in its table. Its [`Tablebase`] mends that when it is
/// asked the same question, and then gives a sound solver. Above 12 cells it only passes each call on.
///
/// ```
/// let solver = slidebase::Solver::open("123456780".parse()?)?;
/// let board = "2 3 4/1 5 x/7 6 8".parse()?;
/// assert_eq!(solver.distance(board)?, Some(19));
///
/// let hint = solver.hint(board)?.expect("it is solvable");
/// assert_eq!(hint.moves().map(|best| best.to_string()).collect::<Vec<_>>(), ["d", "l", "u"]);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    table: Option<PackedTable>,
    goal: Board,
    tablebase: Tablebase,
}

impl Tablebase {
    /// A solver for the goal, which must be one board of up to 16 cells, or 12 in multi-tile moves.
    /// Its table is opened now, and built first if need be.
    pub fn solver(&self) -> Result<Solver, Error> {
        let puzzle = self.puzzle()?;
        let goal = puzzle.goal().board(puzzle.size())?;
        let tables = self.tables(&puzzle);
        let table = match plan(tables, Question::WholeTable, MANY_BOARDS)? {
            Method::LookUp(table @ CompleteTable::Packed(_)) => {
                Some(LookUp { tables, table }.with_packed(Ok)?)
            }
            _ if puzzle.metric() != Metric::Stm => return Err(Refusal::SolverSlides.into()),
            method => {
                for source in method.sources() {
                    match source {
                        BoundSource::Tableless => {}
                        BoundSource::Patterns(id) => tables.with_patterns(id, |_| Ok(()))?,
                        BoundSource::Classes(id) => tables.with_classes(id, |_, _| Ok(()))?,
                    }
                }
                None
            }
        };
        Ok(Solver { table, goal, tablebase: self.clone() })
    }
}

impl Options {
    /// A solver for the table in a file's bytes, plain or xz. The goal and the metric are the table's.
    pub fn open_bytes(&self, bytes: Vec<u8>) -> Result<Solver, Error> {
        Request::new(self.clone()).table(TableFile::from_bytes(bytes, self)?).open()?.solver()
    }

    /// Builds the stored table for `goal` anew, in single-tile moves, and gives a solver on it. Solvers
    /// that have the old one keep working.
    pub fn rebuild(&self, goal: Board) -> Result<Solver, Error> {
        let tablebase = self.tablebase_for(goal)?;
        tablebase.rebuild()?;
        tablebase.solver()
    }

    /// [`Tablebase::build_file`] for `goal`, in single-tile moves.
    pub fn build_file(&self, goal: Board, path: impl AsRef<FilePath>) -> Result<(), Error> {
        self.tablebase_for(goal)?.build_file(path)
    }

    fn tablebase_for(&self, goal: Board) -> Result<Tablebase, Error> {
        Request::new(self.clone()).goal(Goal::from(goal)).open()
    }
}

impl Solver {
    /// A solver for `goal` in single-tile moves, with the usual table directory. [`Tablebase::solver`]
    /// gives one with other settings.
    ///
    /// To tell whether a board is solvable without any table, use [`Board::can_reach`].
    pub fn open(goal: Board) -> Result<Self, Error> {
        Options::new().tablebase_for(goal)?.solver()
    }

    /// The goal that answers lead to.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// The same tables and goal, for every other question.
    pub fn tablebase(&self) -> &Tablebase {
        &self.tablebase
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    #[inline]
    pub fn distance(&self, board: Board) -> Result<Option<u32>, Error> {
        match self.table.as_ref().and_then(|table| table.peek(board)) {
            Some(distance) => Ok(distance),
            None => self.work_out_distance(&board),
        }
    }

    /// Given the board by value, a caller's loop would keep each of its fields in a register for this call.
    #[cold]
    fn work_out_distance(&self, &board: &Board) -> Result<Option<u32>, Error> {
        match &self.table {
            Some(table) => table.distance(board),
            None => self.tablebase.distance(board),
        }
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// In single-tile moves it is the first in alphabetical order. Up to 12 cells nothing is allocated.
    #[inline]
    pub fn solve(&self, board: Board) -> Result<Option<Path>, Error> {
        match &self.table {
            Some(table) => table.path(board),
            None => Ok(self.search(&[board])?.pop().flatten()),
        }
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: Board) -> Result<Option<Hint>, Error> {
        match &self.table {
            Some(table) => table.hint(board),
            None => self.tablebase.hint(board),
        }
    }

    /// [`Solver::distance`] for each board, and faster. Up to 12 cells it keeps many reads in flight on
    /// the calling thread; above that it searches on every core.
    pub fn distances(&self, boards: &[Board]) -> Result<Vec<Option<u32>>, Error> {
        match &self.table {
            Some(table) => table.distances(boards),
            None => self.tablebase.distances(boards),
        }
    }

    /// [`Solver::solve`] for each board, and faster in the way that [`Solver::distances`] is.
    ///
    /// ```
    /// let solver = slidebase::Solver::open("ABCDE*".parse()?)?;
    /// let paths = solver.solutions(&["AB*DEC".parse()?, "CAED*B".parse()?])?;
    /// assert_eq!(paths[0].unwrap().to_string(), "d");
    /// assert_eq!(paths[1], None);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn solutions(&self, boards: &[Board]) -> Result<Vec<Option<Path>>, Error> {
        let Some(own) = &self.table else { return self.search(boards) };
        if own.lookup.follows_parents() {
            return own.paths(boards);
        }
        let puzzle = self.tablebase.puzzle()?;
        let tables = self.tablebase.tables(&puzzle);
        match table_for_paths(tables, boards.len()) {
            Some(table) => LookUp { tables, table }.with_packed(|table| table.paths(boards)),
            None => own.paths(boards),
        }
    }

    #[inline(never)]
    fn search(&self, boards: &[Board]) -> Result<Vec<Option<Path>>, Error> {
        let pack = |path: Solution| path.steps().collect::<Steps>().path();
        Ok(self.tablebase.solutions(boards)?.into_iter().map(|path| path.map(pack)).collect())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("goal", &self.goal).finish_non_exhaustive()
    }
}
