//! How a puzzle's boards spread over the distances.

use slidebase_core::puzzle::Puzzle;

use super::Tablebase;
use crate::{
    Board, Error, Grid,
    planner::{MANY_BOARDS, Method, Question, plan},
    refusal::Refusal,
    tables::LookUp,
};

/// A farthest layer of more boards than this is not listed.
const MOST_LISTED: u32 = 1 << 20;

/// How a puzzle's boards spread over the distances. Boards that differ only in alike tiles count once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards at each distance, from 0 to the greatest.
    pub counts: Vec<u32>,
    /// The boards at the greatest.
    pub hardest: Vec<Grid>,
}

impl Tablebase {
    /// The census of the goal's puzzle. It needs a table of every board: up to 12 cells, or up to a
    /// billion boards with alike tiles.
    pub fn census(&self) -> Result<Census, Error> {
        let puzzle = self.puzzle()?;
        let table = self.complete_table(&puzzle, "a table of every board")?;
        let counts = table.counts()?;
        let radius = counts.len() - 1;
        let mut hardest = Vec::new();
        if counts[radius] <= MOST_LISTED {
            for entry in table.entries_at(&(radius as u32..=radius as u32))? {
                hardest.push(table.board(entry, |_| 0)?);
            }
        }
        if puzzle.is_one_board() {
            hardest.sort_by_key(|&board| Board::try_from(board).map(Board::rank).ok());
        }
        Ok(Census { counts, hardest })
    }

    /// The [`Census::counts`] alone, which is quicker, or `None` if the puzzle has no table of every board.
    pub fn counts(&self) -> Result<Option<Vec<u32>>, Error> {
        let puzzle = self.puzzle()?;
        self.complete_table(&puzzle, "counting").ok().map(|table| table.counts()).transpose()
    }

    /// The table of every board, which this `work` needs.
    pub(crate) fn complete_table<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        work: &'static str,
    ) -> Result<LookUp<'a>, Refusal> {
        let tables = self.tables(puzzle);
        let size = puzzle.size();
        match plan(tables, Question::WholeTable, MANY_BOARDS) {
            Ok(Method::LookUp(table)) => Ok(LookUp { tables, table }),
            _ if puzzle.is_one_board() => Err(Refusal::NeedsCompleteTable { work, size }),
            _ if size.fits_board() => Err(Refusal::TooManyToCount(puzzle.classes().boards())),
            _ => Err(Refusal::TooLargeToCount(size)),
        }
    }
}
