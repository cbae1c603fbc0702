//! The questions whose answers are proved. An unsolvable board is answered with no table.

use super::{Tablebase, common_size};
use crate::{
    AnyBoard, Board, Error, Grid, Hint, Solution, Solver,
    method::{CompleteTable, Method},
    search::{BoundSource, SearchPlan, TieredSearch},
};

/// A larger batch is all but sure to have a board that needs the table.
const MOST_BOARDS_TRIED_WITHOUT_A_TABLE: usize = 64;

impl Tablebase {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        let board = board.into();
        match self.method_for(&board)? {
            None => Ok(None),
            Some(Method::LookUp(table)) => self.look_up_distance(&table, board),
            Some(Method::Search(plan)) => {
                let (solution, _) = self.search_path(plan, board)?;
                Ok(Some(solution.len() as u32))
            }
        }
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// Up to 16 cells, in single-tile moves, it is the first in the alphabet. Otherwise it is the same on
    /// every run. A hard 5x5 takes hours, and above 25 cells a hard board gives [`Error::TooHard`].
    /// [`Tablebase::quick`] always answers at once.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        let (solution, _) = self.solve_with_stats(board)?;
        Ok(solution)
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: impl AnyBoard) -> Result<Option<Hint>, Error> {
        let by_search = |search: &mut TieredSearch<'_>| Ok(Some(search.hint()?));
        Ok(self.ask_about_all_paths(board.into(), Solver::hint, by_search)?.flatten())
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_solutions(&self, board: impl AnyBoard) -> Result<Vec<Solution>, Error> {
        let by_solver = |solver: &Solver, board| {
            Ok(solver.all_paths(board)?.into_iter().map(Solution::from).collect())
        };
        let by_search = |search: &mut TieredSearch<'_>| {
            Ok(search.all_paths()?.iter().map(|path| search.solution(path)).collect())
        };
        Ok(self.ask_about_all_paths(board.into(), by_solver, by_search)?.unwrap_or_default())
    }

    /// The number of shortest paths.
    pub fn count_solutions(&self, board: impl AnyBoard) -> Result<u64, Error> {
        let by_search = |search: &mut TieredSearch<'_>| Ok(search.all_paths()?.len() as u64);
        Ok(self.ask_about_all_paths(board.into(), Solver::count_paths, by_search)?.unwrap_or(0))
    }

    /// [`Tablebase::distance`] for each board, and faster. Look-ups keep many reads in flight on the
    /// calling thread, and searches use every core.
    pub fn distances<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        match self.table_for_batch(boards) {
            Some(table) => self.look_up_distances(&table, boards),
            None => self.options.workers().map(boards, |&board| self.distance(board)),
        }
    }

    /// [`Tablebase::solve`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        match self.table_for_batch(boards) {
            Some(table) => self.look_up_solutions(&table, boards),
            None => self.options.workers().map(boards, |&board| self.solve(board)),
        }
    }

    /// [`Tablebase::hint`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn hints<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Hint>>, Error> {
        match self.table_for_batch(boards) {
            Some(CompleteTable::Packed { id, goal }) => {
                self.ask_packed(&id, goal, boards, |solver, boards| {
                    boards.iter().map(|&board| solver.hint(board)).collect()
                })
            }
            _ => self.options.workers().map(boards, |&board| self.hint(board)),
        }
    }

    /// The method for a board, or `None` if it is unsolvable and needs none.
    pub(super) fn method_for(&self, board: &Grid) -> Result<Option<Method>, Error> {
        let goal = self.sized_goal(board.size())?;
        if !goal.is_reached_from(board)? {
            return Ok(None);
        }
        // A search that stands in for a look-up has no progress to keep or to share.
        if self.checkpoint.is_some() {
            return Ok(Some(self.planner().exact(&goal)?));
        }
        Ok(Some(self.planner().exact_for_few(&goal)?))
    }

    /// The one table that all of some boards are looked up in, if there is one. Otherwise each board is
    /// asked about alone, and gets its own error.
    fn table_for_batch<B: AnyBoard>(&self, boards: &[B]) -> Option<CompleteTable> {
        let goal = self.sized_goal(common_size(boards)?).ok()?;
        let planner = self.planner();
        let is_few = boards.len() <= MOST_BOARDS_TRIED_WITHOUT_A_TABLE;
        match if is_few { planner.exact_for_few(&goal) } else { planner.exact(&goal) } {
            Ok(Method::LookUp(table)) => Some(table),
            _ => None,
        }
    }

    pub(super) fn search(&self, plan: SearchPlan, board: Grid) -> TieredSearch<'_> {
        TieredSearch::new(self.tables(), plan, board, self.time_limit.start())
    }

    /// Asks a question that one walk to the goal cannot answer, unless the board is unsolvable.
    fn ask_about_all_paths<T>(
        &self,
        board: Grid,
        by_solver: impl Fn(&Solver, Board) -> Result<T, Error>,
        by_search: impl FnOnce(&mut TieredSearch<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let plan = match self.method_for(&board)? {
            None => return Ok(None),
            Some(Method::LookUp(CompleteTable::Packed { id, goal })) => {
                let board = board.try_into()?;
                return self.with_solver(&id, goal, |solver| by_solver(solver, board)).map(Some);
            }
            // With exact bounds, a search expands only the boards that lie on shortest paths.
            Some(Method::LookUp(CompleteTable::Classes(table))) => {
                let goal = self.sized_goal(board.size())?;
                SearchPlan::one_tier(goal, self.metric(), BoundSource::Classes(table))
            }
            Some(Method::Search(plan)) => plan,
        };
        by_search(&mut self.search(plan, board)).map(Some)
    }
}
