//! Where a recorded solve wasted moves.

use std::collections::{HashMap, HashSet};

use super::Tablebase;
use crate::{AnyBoard, Error, Grid, Hint, Move, Notation};

/// What [`Tablebase::review`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The moves that were played.
    pub length: usize,
    /// The fewest that the start needs, unless it is unsolvable.
    pub distance: Option<u32>,
    /// The fewest that are still needed after them.
    pub left: Option<u32>,
    /// In the order that they were made.
    pub mistakes: Vec<Mistake>,
}

/// A move that did not bring the goal nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, counted from 1.
    pub number: usize,
    /// The board that it was made on.
    pub board: Grid,
    /// The move.
    pub played: Move,
    /// Those that would have, in alphabetical order. A solved board has none.
    pub best: Vec<Move>,
}

impl Tablebase {
    /// Finds each move that did not bring the goal nearer. An illegal one is an error.
    ///
    /// ```
    /// use slidebase::{Grid, Notation, Tablebase};
    ///
    /// let review = Tablebase::new().review("123456078".parse::<Grid>()?, "rudr", Notation::Blank)?;
    /// let mistake = &review.mistakes[0];
    /// assert_eq!((mistake.number, mistake.best[0].to_string()), (2, "r".to_owned()));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn review(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Review, Error> {
        let film = self.play(board, moves, notation)?;
        let boards = film.boards();
        let length = film.moves().len();
        let distances = self.distances_with_repeats(boards)?;
        let is_wasted = |&at: &usize| distances[at].is_some() && distances[at + 1] >= distances[at];
        let wasted: Vec<_> = (0..length).filter(is_wasted).collect();
        let boards_before: Vec<_> = wasted.iter().map(|&at| boards[at]).collect();
        let mut mistakes = Vec::new();
        for (at, hint) in wasted.into_iter().zip(self.hints(&boards_before)?) {
            mistakes.push(Mistake {
                number: at + 1,
                board: boards[at],
                played: film.moves()[at],
                best: hint.iter().flat_map(Hint::moves).collect(),
            });
        }
        Ok(Review { length, distance: distances[0], left: distances[length], mistakes })
    }

    /// Each board's distance. A player who is lost comes back to the same boards, and each is
    /// searched only once.
    fn distances_with_repeats(&self, boards: &[Grid]) -> Result<Vec<Option<u32>>, Error> {
        let mut seen = HashSet::new();
        let mut distinct = boards.to_vec();
        distinct.retain(|board| seen.insert(*board));
        let distances: HashMap<_, _> = distinct.iter().zip(self.distances(&distinct)?).collect();
        Ok(boards.iter().map(|board| distances[board]).collect())
    }
}
