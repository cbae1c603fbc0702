//! Judging, shortening, playing and drawing someone's moves.

use pyo3::prelude::*;
use serde::Serialize;
use slidebase::{Effort, draw, record};

use super::class::Solver;
use crate::{
    answers::Answer,
    boards::{BoardText, Rows, to_rows},
    errors::to_exception,
    moves::{MovesText, read_notation},
    replies::{Phrases, ReplyText},
};

#[derive(Serialize)]
struct Picture {
    svg: String,
    text: String,
}

#[pymethods]
impl Solver {
    /// Judges someone's answer for the board: moves, or `"unsolvable"` or `None` for no path.
    ///
    /// With a `quick` effort it answers at once, and says `"optimal"` only where that is proved.
    /// With an `answer_pattern` for `re`, the answer is the first group of the last match in a longer
    /// text, and the verdict is `"unreadable"` if that is not moves. `unsolvable_answer` gives more
    /// words for no path. `require_optimal` accepts only an answer that is proved shortest.
    /// `find_distance` gives a wrong answer's verdict the board's distance, and the moves that are left
    /// from where it ended, which may need a search.
    #[pyo3(signature = (
        board, moves, *, notation="blank", quick=None, answer_pattern=None, unsolvable_answer=None,
        require_optimal=false, find_distance=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn check(
        &self,
        py: Python<'_>,
        board: BoardText,
        moves: &Bound<'_, PyAny>,
        notation: &str,
        quick: Option<u32>,
        answer_pattern: Option<&Bound<'_, PyAny>>,
        unsolvable_answer: Option<Phrases>,
        require_optimal: bool,
        find_distance: bool,
    ) -> PyResult<Answer<record::Verdict>> {
        let reply = ReplyText::new(moves, answer_pattern)?;
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = quick.map(Effort::new).transpose().map_err(to_exception)?;
        let phrases = unsolvable_answer.map(|phrases| phrases.texts).unwrap_or_default();
        self.ask_about(py, board, notation, |tablebase| {
            let grader = tablebase.grader(notation).quick(effort).unsolvable_answers(phrases);
            let grader = grader.require_optimal(require_optimal).find_distance(find_distance);
            let grade = grader.grade(board, reply.as_reply())?;
            Ok(Answer::new("Verdict", record::Verdict::new(&grade)))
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
    ) -> PyResult<Vec<Answer<record::Mistake>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let review = self.ask(py, |tablebase| tablebase.review(board, &moves.text, notation))?;
        Ok(review
            .mistakes
            .iter()
            .map(|mistake| Answer::new("Mistake", record::Mistake::new(mistake, notation)))
            .collect())
    }

    /// Moves that lead to the same board and are no more, and the stretches where moves were lost.
    /// They need not solve anything. This works at any size, with no table. `effort` is 1 to 9.
    #[pyo3(signature = (board, moves, effort=4, *, notation="blank"))]
    fn shorten(
        &self,
        py: Python<'_>,
        board: BoardText,
        moves: MovesText,
        effort: u32,
        notation: &str,
    ) -> PyResult<Answer<record::Shortened>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = Effort::new(effort).map_err(to_exception)?;
        let shortened =
            self.ask_beams(py, effort, |quick| quick.shorten(board, &moves.text, notation))?;
        Ok(Answer::new("Shortened", record::Shortened::new(&shortened, board, notation)))
    }

    /// Cuts moves where each outer row or column is done, and finds a short way through each part. It
    /// is `None` if the board is unsolvable. This works at any size. `effort` is 1 to 9.
    #[pyo3(signature = (board, moves, effort=4, *, notation="blank"))]
    fn phases(
        &self,
        py: Python<'_>,
        board: BoardText,
        moves: MovesText,
        effort: u32,
        notation: &str,
    ) -> PyResult<Option<Vec<Answer<record::Phase>>>> {
        let board = self.read_board(&board)?;
        let notation = read_notation(notation)?;
        let effort = Effort::new(effort).map_err(to_exception)?;
        let phases =
            self.ask_beams(py, effort, |quick| quick.phases(board, &moves.text, notation))?;
        let to_answer = |phase| Answer::new("Phase", record::Phase::new(&phase, notation));
        Ok(phases.map(|phases| phases.into_iter().map(to_answer).collect()))
    }

    /// The board that some moves solve, for a solution that came without one. This needs no table.
    #[pyo3(signature = (moves, *, notation="blank"))]
    fn board_solved_by(&self, moves: MovesText, notation: &str) -> PyResult<Rows> {
        let board = self.tablebase.board_solved_by(&moves.text, read_notation(notation)?);
        Ok(to_rows(board.map_err(to_exception)?))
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
    ) -> PyResult<Answer<Picture>> {
        let notation = read_notation(notation)?;
        let board = self.read_board(&board)?;
        let moves = moves.map(|moves| moves.text).unwrap_or_default();
        let film = self.tablebase.play(board, &moves, notation).map_err(to_exception)?;
        let text = draw::Text::new().notation(notation).draw_film(&film);
        Ok(Answer::new("Picture", Picture { svg: film.svg(), text }))
    }
}
