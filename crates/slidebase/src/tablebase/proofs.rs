//! The calls for long proofs: their work, and their shares.

use super::Tablebase;
use crate::{
    AnyBoard, Error, Grid, SearchStats, Share, Solution, method::Method, refusal::Refusal,
    search::SearchPlan,
};

impl Tablebase {
    /// [`Tablebase::solve`], with the work that it took.
    pub fn solve_with_stats(
        &self,
        board: impl AnyBoard,
    ) -> Result<(Option<Solution>, SearchStats), Error> {
        let board = board.into();
        match self.method_for(&board)? {
            None => Ok((None, SearchStats::default())),
            Some(Method::LookUp(table)) => {
                Ok((self.look_up_solution(&table, board)?, SearchStats::default()))
            }
            Some(Method::Search(plan)) => {
                let (solution, stats) = self.search_path(plan, board)?;
                Ok((Some(solution), stats))
            }
        }
    }

    /// Does one share of the search for a board's shortest path, and leaves it in the
    /// [checkpoint](crate::Request::checkpoint) directory.
    ///
    /// Shares may run in any order, at once, twice, or on hosts that have only that directory in common.
    /// [`Tablebase::solve`] then does whatever is left, and gives the answer that it always would.
    ///
    /// ```
    /// use slidebase::{Grid, Request, Share};
    ///
    /// let directory = tempfile::tempdir()?;
    /// let tablebase = Request::default().checkpoint(directory.path().to_owned()).open()?;
    /// let board: Grid = "1 2 3 4 5/6 7 8 9 10/11 12 0 13 15/16 17 18 14 20/21 22 23 19 24".parse()?;
    /// for number in 1..=4 {
    ///     tablebase.search_share(board, Share::new(number, 4)?)?;
    /// }
    /// assert_eq!(tablebase.distance(board)?, Some(4));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn search_share(&self, board: impl AnyBoard, share: Share) -> Result<SearchStats, Error> {
        let directory = self.checkpoint.as_deref().ok_or(Refusal::ShareWithoutCheckpoint)?;
        let board = board.into();
        let Some(Method::Search(plan)) = self.method_for(&board)? else {
            return Ok(SearchStats::default());
        };
        let mut search = self.search(plan, board);
        search.do_share(directory, share)?;
        Ok(search.stats().clone())
    }

    pub(super) fn search_path(
        &self,
        plan: SearchPlan,
        board: Grid,
    ) -> Result<(Solution, SearchStats), Error> {
        let mut search = self.search(plan, board);
        let path = match &self.checkpoint {
            Some(directory) => search.shortest_path_with_checkpoint(directory)?,
            None => search.shortest_path()?,
        };
        Ok((search.solution(&path), search.stats().clone()))
    }
}
