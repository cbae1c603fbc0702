//! IDA*: rounds of growing length, until one has a path.

use super::{
    bound::Patterns,
    driver::Driver,
    round::{Paths, Search},
};
use crate::{Board, Direction, Hint, Path, QueryError, format::Entries, puzzle::Visit};

impl Patterns {
    pub(crate) fn hint(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &dyn Driver,
    ) -> Result<Option<Hint>, QueryError> {
        let (Some(path), mut effort) = self.deepen(entries, board, driver)? else {
            return Ok(None);
        };
        let mut hint = Hint::new(path.len() as u32);
        if let Some(first) = path.steps().next() {
            hint.add(first.into());
            let search = Search::new(self, entries, path.len() - 1, Paths::First)?;
            // The path is the first in the alphabet, so earlier directions have already failed.
            for direction in Direction::ALL.into_iter().filter(|&direction| direction > first) {
                if let Some(next) = board.slide(direction)
                    && driver.first_path(&search, self.root(entries, next)?, &mut effort)?.is_some()
                {
                    hint.add(direction.into());
                }
            }
        }
        Ok(Some(hint))
    }

    pub(crate) fn each_path(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &(impl Driver + Sync),
        visit: Visit<'_>,
    ) -> Result<(), QueryError> {
        if let Some(first) = self.solve(entries, board, driver)? {
            let search = Search::new(self, entries, first.len(), Paths::All)?;
            search.explore(self.root(entries, board)?, &|| driver.is_stopped(), visit)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn solve(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &dyn Driver,
    ) -> Result<Option<Path>, QueryError> {
        Ok(self.deepen(entries, board, driver)?.0)
    }

    /// IDA*: the first path at the least bound that has one, and the effort of that round.
    fn deepen(
        &self,
        entries: Entries<'_>,
        board: Board,
        driver: &dyn Driver,
    ) -> Result<(Option<Path>, u64), QueryError> {
        if !board.can_reach(self.goal) {
            return Ok((None, 0));
        }
        let root = self.root(entries, board)?;
        let (mut bound, mut effort) = (root.estimate(), 0);
        loop {
            let search = Search::new(self, entries, bound, Paths::First)?;
            if let Some(path) = driver.first_path(&search, root, &mut effort)? {
                return Ok((Some(path), effort));
            }
            // Every path from a board has the parity of its estimate.
            bound += 2;
        }
    }
}
