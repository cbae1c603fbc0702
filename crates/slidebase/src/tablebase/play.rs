//! Playing someone's moves. None of this needs a table.

use slidebase_core::{
    limits::MAX_WRITTEN_STEPS,
    notation::{Replay, Replayer},
};

use super::Tablebase;
use crate::{AnyBoard, Error, Grid, Moves, Notation, draw::Film, refusal::Refusal};

/// Each is kept with its board.
const MAX_PLAYED_MOVES: u64 = MAX_WRITTEN_STEPS as u64;

impl Tablebase {
    /// Whether the moves are legal and end at the goal. This needs no table.
    pub fn arrives(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<bool, Error> {
        Ok(matches!(self.replay(&board.into(), moves, notation)?, Replay::Arrived(_)))
    }

    /// The number of moves in an answer, whether or not they are legal, or `None` if it says that the
    /// board is unsolvable. This needs no table.
    pub fn count_moves(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Option<u64>, Error> {
        Ok(self.replayer(notation).count(&board.into(), moves)?)
    }

    /// Plays moves, to see or to draw the boards that they lead through. This needs no table.
    ///
    /// ```
    /// use slidebase::{Grid, Notation, Tablebase};
    ///
    /// let film = Tablebase::new().play("1 2/3 0".parse::<Grid>()?, "ul", Notation::Blank)?;
    /// assert_eq!(film.boards()[2].to_string(), "0 1/3 2");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn play(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Film, Error> {
        let goal = self.goal_at(board.size())?;
        if self.count_moves(board, moves, notation)? > Some(MAX_PLAYED_MOVES) {
            return Err(Error::unsupported(format!(
                "playing moves is limited to {MAX_PLAYED_MOVES}"
            )));
        }
        let mut made = Vec::new();
        let mut end = board.into();
        self.replayer(notation).play(&mut end, moves, |step| made.push(step))?;
        // Of the many boards that meet a goal with alike tiles, the one that is reached is drawn as home.
        let home = if self.is_solved(end).unwrap_or(false) { end } else { goal };
        Ok(Film::played(board.into(), made, Some(home)))
    }

    /// The board that these moves solve, for a solution that came with no board. It needs the size, a
    /// goal that is one board, and moves that are directions.
    ///
    /// ```
    /// use slidebase::{Notation, Request, Size};
    ///
    /// let tablebase = Request::default().size(Size::new(3, 3)?).open()?;
    /// let board = tablebase.board_solved_by("UL", Notation::Tile)?;
    /// assert_eq!(board.to_string(), "1 2 3/4 0 6/7 5 8");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn board_solved_by(&self, moves: &str, notation: Notation) -> Result<Grid, Error> {
        let backwards = Moves::parse(moves, notation)?.inverted();
        let size = self.size().ok_or(Refusal::MovesWithoutSize)?;
        let puzzle = self.puzzle_at(size)?;
        if puzzle.named_board().is_some() {
            return Err(Refusal::MovesWithoutOneGoal.into());
        }
        let board = backwards.steps().iter().copied().try_fold(*puzzle.example(), Grid::slide);
        Ok(board.ok_or(Refusal::MovesSolveNothing(size))?)
    }

    /// Judges an answer as far as no table is needed.
    pub(super) fn replay(
        &self,
        board: &Grid,
        moves: &str,
        notation: Notation,
    ) -> Result<Replay, Error> {
        let puzzle = self.puzzle_at(board.size())?;
        let is_solvable = puzzle.is_solvable(board)?;
        let is_goal = |end: &Grid| puzzle.is_met_by(end);
        Ok(self.replayer(notation).judge(board, moves, is_solvable, is_goal)?)
    }

    pub(super) fn replayer(&self, notation: Notation) -> Replayer {
        Replayer { metric: self.metric(), notation }
    }
}
