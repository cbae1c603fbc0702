//! One step on each of many boards, as an agent that learns takes them. This needs no table.

use super::Tablebase;
use crate::{AnyBoard, Direction, Error, refusal::Refusal};

/// What came of one step of the blank, from [`Tablebase::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<B> {
    /// The board after it. A step that would leave the board changes nothing.
    pub board: B,
    /// Whether it stayed on the board.
    pub was_legal: bool,
    /// Whether the board now meets the goal.
    pub is_solved: bool,
}

impl Tablebase {
    /// Moves each board's blank one cell in its own direction. [`AnyBoard::legal_steps`] says where it may go next.
    ///
    /// ```
    /// use slidebase::{Direction, Grid, Tablebase};
    ///
    /// let boards = ["123456708".parse::<Grid>()?; 2];
    /// let steps = Tablebase::new().step(&boards, &[Direction::Right, Direction::Down])?;
    /// assert!(steps[0].is_solved && !steps[1].was_legal);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn step<B: AnyBoard>(
        &self,
        boards: &[B],
        directions: &[Direction],
    ) -> Result<Vec<Step<B>>, Error> {
        if boards.len() != directions.len() {
            return Err(Refusal::Unpaired { boards: boards.len(), moves: directions.len() }.into());
        }
        let mut steps = Vec::with_capacity(boards.len());
        for boards in boards.chunk_by(|one, next| one.size() == next.size()) {
            let puzzle = self.puzzle_at(boards[0].size())?;
            // Packing checks boards, at no cost if they are packed already.
            let is_checked = puzzle.is_one_board() && B::pack(boards).is_ok();
            if !is_checked {
                boards.iter().try_for_each(|&board| puzzle.admit(&board.into()))?;
            }
            let meets_goal = |board: B| {
                if puzzle.is_one_board() {
                    board.each_tile().eq(puzzle.example().each_tile())
                } else {
                    puzzle.is_met_by(&board.into())
                }
            };
            for (&before, &direction) in boards.iter().zip(&directions[steps.len()..]) {
                let after = before.after_step(direction);
                let board = after.unwrap_or(before);
                steps.push(Step {
                    board,
                    was_legal: after.is_some(),
                    is_solved: meets_goal(board),
                });
            }
        }
        Ok(steps)
    }
}
