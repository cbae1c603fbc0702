//! Judging, playing and drawing someone's moves.

use pyo3::prelude::*;
use slidebase::{Effort, draw};

use super::class::Solver;
use crate::{
    answers::{Mistake, Picture, Verdict},
    boards::{BoardText, Rows, to_rows},
    errors::to_exception,
    moves::{MovesText, read_notation},
};

#[pymethods]
impl Solver {
    /// Judges someone's answer for the board: moves, or the word `"unsolvable"`. With a `quick`
    /// effort it answers at once, and says `"optimal"` only where that is proved.
    #[pyo3(signature = (board, moves, *, notation="blank", quick=None))]
    fn check(
        &self,
        py: Python<'_>,
        board: BoardText,
        moves: MovesText,
        notation: &str,
        quick: Option<u32>,
    ) -> PyResult<Verdict> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = quick.map(Effort::new).transpose().map_err(to_exception)?;
        self.ask(py, |tablebase| {
            let verdict = match effort {
                Some(effort) => tablebase.quick(effort).check(board, &moves.text, notation)?,
                None => tablebase.check(board, &moves.text, notation)?,
            };
            let length = tablebase.count_moves(board, &moves.text, notation)?;
            Ok(Verdict::from_library(verdict, length))
        })
    }

    /// Each move that did not bring the goal nearer, with the best ones.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn review(
        &self,
        py: Python<'_>,
        board: BoardText,
        moves: MovesText,
        notation: &str,
    ) -> PyResult<Vec<Mistake>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let review = self.ask(py, |tablebase| tablebase.review(board, &moves.text, notation))?;
        Ok(review.mistakes.iter().map(|mistake| Mistake::from_library(mistake, notation)).collect())
    }

    /// The board after some moves. An illegal one raises `ValueError`. This needs no table.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn apply(&self, board: BoardText, moves: MovesText, notation: &str) -> PyResult<Rows> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let film = self.tablebase.play(board, &moves.text, notation).map_err(to_exception)?;
        let last_board = film.boards().last().unwrap_or(&board);
        Ok(to_rows(*last_board))
    }

    /// A picture of the board, and of some moves on it. This needs no table.
    #[pyo3(signature = (board, moves=None, *, notation="blank"))]
    fn draw(
        &self,
        board: BoardText,
        moves: Option<MovesText>,
        notation: &str,
    ) -> PyResult<Picture> {
        let notation = read_notation(notation)?;
        let board = self.read_board(&board)?;
        let moves = moves.map(|moves| moves.text).unwrap_or_default();
        let film = self.tablebase.play(board, &moves, notation).map_err(to_exception)?;
        let text = draw::Text::new().notation(notation).draw_film(&film);
        Ok(Picture::new(film.svg(), text))
    }
}
