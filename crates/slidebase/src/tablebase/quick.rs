//! The answers that always come at once.

use std::path::PathBuf;

use super::Tablebase;
use crate::{AnyBoard, Effort, Error, Solution, planner::Question, tables::LookUp};

/// Short paths at one [`Effort`], from [`Tablebase::quick`]. Each comes with a lower bound, and says
/// whether it is proved shortest. Up to 12 cells every one is.
///
/// An effort gives the same path on every run, thread count and platform, whatever tables are stored.
///
/// ```
/// use slidebase::{Effort, Request, Size, Wanted};
///
/// let tablebase = Request::default().size(Size::new(9, 9)?).open()?;
/// let board = tablebase.shuffles(Wanted::Solvable, 7)?.next().expect("it is endless")?;
/// let path = tablebase.quick(Effort::LEAST).solve(board)?.expect("it is solvable");
/// assert!(path.at_least() < path.len() && !path.is_shortest());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quick {
    pub(crate) tablebase: Tablebase,
    pub(crate) effort: Effort,
}

impl Quick {
    /// A path from `board` to the goal, or `None` if it is unsolvable.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        let answer = self.tablebase.answer(board.into(), Question::Quick(self.effort))?;
        Ok(answer.map(|answer| answer.best))
    }

    /// [`Quick::solve`] for each board, on every core.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        let together = |table: LookUp<'_>| table.solutions(boards);
        let question = Question::Quick(self.effort);
        self.tablebase.answer_each(boards, question, together, |board| self.solve(board))
    }

    /// As [`Tablebase::rebuild`], for all that [`Quick::solve`] could need.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        self.tablebase.rebuild_for(Question::Quick(self.effort))
    }
}

impl Tablebase {
    /// The same tables and settings, for paths that come at once and may not be shortest.
    pub fn quick(&self, effort: Effort) -> Quick {
        Quick { tablebase: self.clone(), effort }
    }
}
