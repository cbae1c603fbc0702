//! Distances, paths and hints for one board.

use pyo3::prelude::*;
use slidebase::{Effort, Notation, draw::Film, record};

use super::class::Solver;
use crate::{answers::Answer, boards::BoardText, errors::to_exception, moves::read_notation};

#[pymethods]
impl Solver {
    /// Whether the board can reach the goal. This needs no table.
    fn solvable(&self, board: BoardText) -> PyResult<bool> {
        let board = self.read_board(&board)?;
        self.tablebase.is_solvable(board).map_err(to_exception)
    }

    /// The fewest moves to the goal, or `None` if the board is unsolvable.
    fn distance(&self, py: Python<'_>, board: BoardText) -> PyResult<Option<u32>> {
        let board = self.read_board(&board)?;
        self.ask_about(py, board, Notation::Blank, |tablebase| tablebase.distance(board))
    }

    /// A lower bound on the moves, at once, or `None` if the board is unsolvable.
    fn bound(&self, py: Python<'_>, board: BoardText) -> PyResult<Option<u32>> {
        let board = self.read_board(&board)?;
        self.ask(py, |tablebase| tablebase.bound(board))
    }

    /// A shortest path, or `None` if the board is unsolvable. `notation` is `"blank"` (where the
    /// blank goes: `uldr`), `"tile"` (where the tile goes: `DRUL`), `"labels"` (`8,2,1,8`) or `"words"`.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve(&self, py: Python<'_>, board: BoardText, notation: &str) -> PyResult<Option<String>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let path = self.ask_about(py, board, notation, |tablebase| tablebase.solve(board))?;
        Ok(path.map(|path| path.spell(board, notation).to_string()))
    }

    /// `solve` as a list with an item for each move.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn moves(
        &self,
        py: Python<'_>,
        board: BoardText,
        notation: &str,
    ) -> PyResult<Option<Vec<String>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let path = self.ask_about(py, board, notation, |tablebase| tablebase.solve(board))?;
        Ok(path.map(|path| Film::new(board, &path).spell(notation).collect()))
    }

    /// A short path at once, at any size, or `None` if the board is unsolvable. `effort` is 1 to 9.
    #[pyo3(signature = (board, effort=4, *, notation="blank"))]
    fn quick(
        &self,
        py: Python<'_>,
        board: BoardText,
        effort: u32,
        notation: &str,
    ) -> PyResult<Option<Answer<record::Solution>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = Effort::new(effort).map_err(to_exception)?;
        let path = self.ask(py, |tablebase| tablebase.quick(effort).solve(board))?;
        Ok(path.map(|path| Answer::new("Solution", record::Solution::new(&path, board, notation))))
    }

    /// A path that finishes one outer row or column after another, as people do, or `None` if the
    /// board is unsolvable. It works at any size. `effort` is 1 to 9.
    #[pyo3(signature = (board, effort=4, *, notation="blank"))]
    fn solve_in_stages(
        &self,
        py: Python<'_>,
        board: BoardText,
        effort: u32,
        notation: &str,
    ) -> PyResult<Option<Answer<record::StagedSolution>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = Effort::new(effort).map_err(to_exception)?;
        let staged = self.ask_beams(py, effort, |quick| quick.solve_in_stages(board))?;
        Ok(staged.map(|staged| {
            Answer::new("StagedSolution", record::StagedSolution::new(&staged, board, notation))
        }))
    }

    /// The moves left and the best next ones, or `None` if the board is unsolvable.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hint(
        &self,
        py: Python<'_>,
        board: BoardText,
        notation: &str,
    ) -> PyResult<Option<Answer<record::Hint>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let hint = self.ask_about(py, board, notation, |tablebase| tablebase.hint(board))?;
        Ok(hint.map(|hint| Answer::new("Hint", record::Hint::new(&hint, board, notation))))
    }

    /// Every shortest path. A solved board has one, and an unsolvable board none.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn all_paths(&self, py: Python<'_>, board: BoardText, notation: &str) -> PyResult<Vec<String>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let paths =
            self.ask_about(py, board, notation, |tablebase| tablebase.all_solutions(board))?;
        Ok(paths.iter().map(|path| path.spell(board, notation).to_string()).collect())
    }

    /// The number of shortest paths.
    fn count_paths(&self, py: Python<'_>, board: BoardText) -> PyResult<u64> {
        let board = self.read_board(&board)?;
        self.ask_about(py, board, Notation::Blank, |tablebase| tablebase.count_solutions(board))
    }
}
