//! Long proofs: their work, and their shares.

use pyo3::prelude::*;
use slidebase::{Notation, SearchStats, Share};

use super::class::Solver;
use crate::{answers::Answer, boards::BoardText, errors::to_exception, moves::read_notation};

#[pymethods]
impl Solver {
    /// A pair: what `solve` gives, and the work that it took.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve_with_stats(
        &self,
        py: Python<'_>,
        board: BoardText,
        notation: &str,
    ) -> PyResult<(Option<String>, Answer<SearchStats>)> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let (path, stats) =
            self.ask_about(py, board, notation, |tablebase| tablebase.solve_with_stats(board))?;
        let stats = Answer::new("SearchStats", stats);
        Ok((path.map(|path| path.spell(board, notation).to_string()), stats))
    }

    /// Does the `number`-th, from 1, of `count` shares of the search for the board's shortest path,
    /// and leaves it in the solver's `checkpoint` directory.
    ///
    /// Shares may run in any order, at once, twice, or on hosts that have only that directory in
    /// common. `solve` then does whatever is left, and gives the answer that it always would.
    fn search_share(
        &self,
        py: Python<'_>,
        board: BoardText,
        number: u32,
        count: u32,
    ) -> PyResult<Answer<SearchStats>> {
        let board = self.read_board(&board)?;
        let share = Share::new(number, count).map_err(to_exception)?;
        let stats = self.ask_about(py, board, Notation::Blank, |tablebase| {
            tablebase.search_share(board, share)
        })?;
        Ok(Answer::new("SearchStats", stats))
    }
}
