//! Playing and judging someone's moves.

use slidebase_core::notation::{Replay, Replayer, exactly};

use super::tablebase::Tablebase;
use crate::{AnyBoard, Error, Grid, Notation, Verdict, draw::Film};

impl Tablebase {
    /// Judges someone's answer for `board`: moves in a notation, or the word `unsolvable`. Letters may
    /// be in either case, with or without repeat counts and spaces. Only moves that reach the goal
    /// need a table.
    pub fn check(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Verdict, Error> {
        self.replay(&board.into(), moves, notation)?.verdict(|| self.distance(board).map(exactly))
    }

    /// Whether the moves are legal and end at the goal. This needs no table.
    pub fn arrives(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<bool, Error> {
        Ok(matches!(self.replay(&board.into(), moves, notation)?, Replay::Arrived(_)))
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
        let (goal, mut made) = (self.goal_at(board.size())?, Vec::new());
        self.replayer(notation).play(&mut board.into(), moves, |step| made.push(step))?;
        Ok(Film::played(board.into(), made, Some(goal)))
    }

    pub(super) fn replay(
        &self,
        board: &Grid,
        moves: &str,
        notation: Notation,
    ) -> Result<Replay, Error> {
        Ok(self.replayer(notation).judge(board, &self.goal_at(board.size())?, moves)?)
    }

    fn replayer(&self, notation: Notation) -> Replayer {
        Replayer { metric: self.metric(), notation }
    }
}
