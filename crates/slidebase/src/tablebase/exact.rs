//! The questions whose answers are proved. An unsolvable board is answered with no table.

use super::Tablebase;
use crate::{
    AnyBoard, Board, Error, Grid, Hint, Size, Solution,
    answer::Answer,
    planner::{Method, Question, plan},
    search::{TieredSearch, TimeLimit},
    tables::{LookUp, PackedTable},
};

impl Tablebase {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        Ok(self.distances(&[board])?.pop().flatten())
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// Up to 16 cells, in single-tile moves, it is the first in the alphabet. Otherwise it is the same on
    /// every run. A hard 5x5 takes hours, and a hard board that is larger gives [`Error::TooHard`].
    /// [`Tablebase::quick`] always answers at once.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        self.answer(board.into(), Question::Path)?.map(Answer::proved).transpose()
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: impl AnyBoard) -> Result<Option<Hint>, Error> {
        let by_search = |search: TieredSearch<'_>| search.hint().map(Some);
        Ok(self.ask_about_all_paths(board.into(), PackedTable::hint, by_search)?.flatten())
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_solutions(&self, board: impl AnyBoard) -> Result<Vec<Solution>, Error> {
        let by_table = |table: &PackedTable, board| {
            let mut paths = Vec::new();
            table.each_path(board, |path| paths.push(path.into()))?;
            Ok(paths)
        };
        let by_search = |search: TieredSearch<'_>| search.all_solutions();
        Ok(self.ask_about_all_paths(board.into(), by_table, by_search)?.unwrap_or_default())
    }

    /// The number of shortest paths.
    pub fn count_solutions(&self, board: impl AnyBoard) -> Result<u64, Error> {
        Ok(self.all_solutions(board)?.len() as u64)
    }

    /// [`Tablebase::distance`] for each board, and faster. Look-ups keep many reads in flight on the
    /// calling thread, and searches use every core.
    pub fn distances<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        let alone = |board| {
            let Some(answer) = self.answer(board, Question::Distance)? else { return Ok(None) };
            Ok(Some(answer.proved()?.len() as u32))
        };
        self.answer_each(boards, Question::Distance, |table| table.distances(boards), alone)
    }

    /// [`Tablebase::solve`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        let together = |table: LookUp<'_>| table.solutions(boards);
        self.answer_each(boards, Question::Path, together, |board| self.solve(board))
    }

    /// [`Tablebase::hint`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn hints<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Hint>>, Error> {
        let together = |table: LookUp<'_>| {
            table.ask_packed(boards, |table, boards| {
                boards.iter().map(|&board| table.hint(board)).collect()
            })
        };
        self.answer_each(boards, Question::AllPaths, together, |board| self.hint(board))
    }

    /// Whether one of so many boards of this size may get [`Error::TimedOut`] or [`Error::TooHard`]. That
    /// would fail a call for them all, so a caller that wants the others' answers asks for each alone.
    pub fn may_give_up(&self, size: Size, boards: usize) -> Result<bool, Error> {
        let puzzle = self.puzzle_at(size)?;
        let has_timeout = !matches!(self.time_limit, TimeLimit::None);
        Ok(match plan(self.tables(&puzzle), Question::Distance, boards)? {
            Method::LookUp(_) => false,
            Method::Search(plan) => has_timeout || plan.sampling.may_give_up,
            Method::Estimate(_) => true,
        })
    }

    /// Asks a question that one walk to the goal cannot answer, unless the board is unsolvable.
    fn ask_about_all_paths<T>(
        &self,
        board: Grid,
        by_table: impl Fn(&PackedTable, Board) -> Result<T, Error>,
        by_search: impl FnOnce(TieredSearch<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Some(puzzle) = self.puzzle_of(&board)? else { return Ok(None) };
        let tables = self.tables(&puzzle);
        match plan(tables, Question::AllPaths, 1)? {
            Method::LookUp(table) => {
                let board = board.try_into()?;
                LookUp { tables, table }.with_packed(|table| by_table(&table, board)).map(Some)
            }
            Method::Search(plan) => {
                by_search(self.search(&puzzle, board, Question::AllPaths, plan)).map(Some)
            }
            Method::Estimate(_) => Err(Error::unsupported("an estimate proves nothing")),
        }
    }
}
