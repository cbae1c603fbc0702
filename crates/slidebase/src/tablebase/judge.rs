//! Playing and judging someone's moves.

use slidebase_core::notation::{Replay, Replayer, exactly};

use super::Tablebase;
use crate::{AnyBoard, Error, Grid, Notation, Verdict, draw::Film};

/// Each is kept with its board.
const MAX_PLAYED_MOVES: u64 = slidebase_core::limits::MAX_WRITTEN_STEPS as u64;

impl Tablebase {
    /// Judges someone's answer for `board`: moves in a notation, or `unsolvable` in any judge's words.
    /// Directions may be letters, words or arrows, in a list of any usual kind. Only moves that reach the
    /// goal need a table.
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
        let (goal, mut made) = (self.goal_at(board.size())?, Vec::new());
        if self.count_moves(board, moves, notation)? > Some(MAX_PLAYED_MOVES) {
            return Err(Error::unsupported(format!(
                "playing moves is limited to {MAX_PLAYED_MOVES}"
            )));
        }
        self.replayer(notation).play(&mut board.into(), moves, |step| made.push(step))?;
        // Of the many boards that meet a goal with alike tiles, the one that is reached is drawn as home.
        let end = made
            .iter()
            .copied()
            .try_fold(board.into(), Grid::slide)
            .filter(|&end| self.is_solved(end).unwrap_or(false));
        Ok(Film::played(board.into(), made, end.or(Some(goal))))
    }

    pub(super) fn replay(
        &self,
        board: &Grid,
        moves: &str,
        notation: Notation,
    ) -> Result<Replay, Error> {
        Ok(self.replayer(notation).judge(board, moves, self.is_solvable(*board)?, |end| {
            self.is_solved(*end).unwrap_or(false)
        })?)
    }

    fn replayer(&self, notation: Notation) -> Replayer {
        Replayer { metric: self.metric(), notation }
    }
}
