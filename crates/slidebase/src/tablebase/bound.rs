//! Lower bounds, at once.

use slidebase_core::puzzle::Puzzle;

use super::Tablebase;
use crate::{
    AnyBoard, Error, Grid, SearchStats,
    answer::Work,
    planner::{Method, Question, plan},
    search::Estimate,
    tables::LookUp,
};

impl Tablebase {
    /// A lower bound on the moves from `board`, or `None` if it is unsolvable. Up to 12 cells it is the
    /// distance. It reads the tables of a search that are stored, and builds none of over 50 MB.
    pub fn bound(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        let board = board.into();
        let Some(puzzle) = self.puzzle_of(&board)? else { return Ok(None) };
        let (bound, _) = self.bound_of_solvable(&puzzle, board)?;
        Ok(Some(bound))
    }

    /// [`Tablebase::bound`], with the tables that it read.
    pub fn bound_with_stats(
        &self,
        board: impl AnyBoard,
    ) -> Result<(Option<u32>, SearchStats), Error> {
        let board = board.into();
        self.with_stats(board, |puzzle| self.bound_of_solvable(puzzle, board))
    }

    /// [`Tablebase::bound`] for each board, on every core.
    pub fn bounds<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        let together = |table: LookUp<'_>| table.distances(boards);
        self.answer_each(boards, Question::Bound, together, |board| self.bound(board))
    }

    fn bound_of_solvable(&self, puzzle: &Puzzle, board: Grid) -> Result<(u32, Work), Error> {
        let tables = self.tables(puzzle);
        let method = plan(tables, Question::Bound, 1)?;
        let read = Work::reading(method.tables());
        match method {
            Method::LookUp(table) => Ok((LookUp { tables, table }.distance(board)?, read)),
            Method::Estimate(plan) => {
                let estimate = Estimate { tables, plan: &plan, stop: &|| false };
                Ok((estimate.lower_bound(&board)? as u32, read))
            }
            Method::Search(_) => {
                let answer = self.run(puzzle, board, Question::Bound, method)?;
                Ok((answer.best.at_least() as u32, answer.work))
            }
        }
    }
}
