//! Where a recorded solve wasted moves.

use std::collections::HashMap;

use super::tablebase::Tablebase;
use crate::{AnyBoard, Error, Grid, Move, Notation};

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
        // A player who is lost comes back to the same boards.
        let (mut places, mut distinct) = (HashMap::new(), Vec::new());
        let place = |board: &Grid| {
            *places.entry(*board).or_insert_with(|| (distinct.len(), distinct.push(*board)).0)
        };
        let places: Vec<_> = film.boards().iter().map(place).collect();
        let distances = self.distances(&distinct)?;
        let distance = |at: usize| distances[places[at]];
        let wasted: Vec<_> = (0..film.moves().len())
            .filter(|&at| distance(at).is_some() && distance(at + 1) >= distance(at))
            .collect();
        let hints = self.hints(&wasted.iter().map(|&at| film.boards()[at]).collect::<Vec<_>>())?;
        let mistake = |(at, hint): (usize, Option<crate::Hint>)| {
            let best = hint.iter().flat_map(|hint| hint.moves()).collect();
            Mistake { number: at + 1, board: film.boards()[at], played: film.moves()[at], best }
        };
        let (length, mistakes) =
            (film.moves().len(), wasted.into_iter().zip(hints).map(mistake).collect());
        Ok(Review { length, distance: distance(0), left: distance(length), mistakes })
    }
}
