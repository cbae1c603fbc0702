//! Playing and judging someone's moves.

use slidebase_core::{
    limits::{MAX_PROVED_CELLS, MAX_WRITTEN_STEPS},
    notation::{Replay, Replayer, exactly},
};

use super::Tablebase;
use crate::{AnyBoard, Effort, Error, Grid, Notation, Verdict, draw::Film};

/// Each is kept with its board.
const MAX_PLAYED_MOVES: u64 = MAX_WRITTEN_STEPS as u64;

/// Whether a right answer on a large board is an error when its distance cannot be proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    Optional,
    Required,
}

impl Tablebase {
    /// Judges someone's answer for `board`: moves in a notation, or `unsolvable` in any judge's words.
    /// Directions may be letters, words or arrows, in a list of any usual kind. Only moves that reach the
    /// goal need a table. Above 25 cells, or 16 with alike tiles, they are [`Verdict::Unproved`] if no proof
    /// is found.
    pub fn check(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Verdict, Error> {
        self.check_with(board.into(), moves, notation, Proof::Optional)
    }

    pub(super) fn check_with(
        &self,
        board: Grid,
        moves: &str,
        notation: Notation,
        proof: Proof,
    ) -> Result<Verdict, Error> {
        let goal = self.sized_goal(board.size())?;
        if proof == Proof::Optional && self.planner().has_only_quick_paths(&goal) {
            return self.quick(Effort::default()).check(board, moves, notation);
        }
        let replay = self.replay(&board, moves, notation)?;
        let error = match replay.verdict(|| self.distance(board).map(exactly)) {
            Err(error) if board.size().cells() > MAX_PROVED_CELLS => error,
            outcome => return outcome,
        };
        let bounds = match error {
            Error::TooHard { at_least, at_most, .. } => (at_least, at_most),
            Error::TimedOut { at_least, at_most, .. } => (at_least, at_most.unwrap_or(usize::MAX)),
            _ => return Err(error),
        };
        match replay.verdict(|| Ok(bounds)) {
            Ok(Verdict::Unproved { .. }) if proof == Proof::Required => Err(error),
            outcome => outcome,
        }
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

    /// Judges an answer as far as no table is needed.
    pub(super) fn replay(
        &self,
        board: &Grid,
        moves: &str,
        notation: Notation,
    ) -> Result<Replay, Error> {
        let is_solvable = self.is_solvable(*board)?;
        let is_goal = |end: &Grid| self.is_solved(*end).unwrap_or(false);
        Ok(self.replayer(notation).judge(board, moves, is_solvable, is_goal)?)
    }

    fn replayer(&self, notation: Notation) -> Replayer {
        Replayer { metric: self.metric(), notation }
    }
}
