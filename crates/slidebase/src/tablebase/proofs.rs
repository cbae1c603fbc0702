//! The calls for long proofs: their work, and their shares.

use super::Tablebase;
use crate::{
    AnyBoard, Error, SearchStats, Share, Solution,
    answer::Work,
    planner::{Method, Question, plan},
    refusal::Refusal,
};

impl Tablebase {
    /// [`Tablebase::solve`], with the work that it took.
    pub fn solve_with_stats(
        &self,
        board: impl AnyBoard,
    ) -> Result<(Option<Solution>, SearchStats), Error> {
        let board = board.into();
        self.with_stats(board, |puzzle| {
            let method = plan(self.tables(puzzle), Question::Path, 1)?;
            let answer = self.run(puzzle, board, Question::Path, method)?;
            let work = answer.work.clone();
            Ok((answer.proved()?, work))
        })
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
        let (_, stats) = self.with_stats(board, |puzzle| {
            let work = match plan(self.tables(puzzle), Question::Path, 1)? {
                Method::Search(plan) => {
                    self.search(puzzle, board, Question::Path, plan).do_share(directory, share)?
                }
                Method::LookUp(_) | Method::Estimate(_) => Work::default(),
            };
            Ok(((), work))
        })?;
        Ok(stats)
    }
}
