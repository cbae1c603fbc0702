//! Finding lost moves, at any size.

use super::Quick;
use crate::{AnyBoard, Error, Grid, Notation, Solution, segment::replayed, shorten::Shortener};

/// What [`Quick::shorten`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortened {
    /// The shortest way that was found to the board that the given moves lead to. It saves at least as
    /// much as all the stretches together, and may have nothing in common with those moves.
    pub path: Solution,
    /// The number of moves that were given.
    pub original_length: usize,
    /// Where they were lost, in order and not overlapping. Each is short enough to learn from, unless it
    /// only comes back to the board that it began at.
    pub stretches: Vec<Stretch>,
}

/// Some moves in a row, for which there is a shorter way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// Its first move, counted from 1.
    pub first: usize,
    /// Its last move.
    pub last: usize,
    /// The board that its first move was made on.
    pub board: Grid,
    /// Fewer moves that lead from there to the same board. There may be none.
    pub better: Solution,
    /// Its own moves.
    pub played: Solution,
}

impl Quick {
    /// Finds a way to the board that `moves` lead to that is no longer, and the stretches in which they
    /// lose moves. An illegal move is an error.
    ///
    /// The moves need not solve anything: the goal plays no part, and no table is used. A higher effort
    /// usually saves more, but not always.
    ///
    /// ```
    /// use slidebase::{Effort, Grid, Notation, Tablebase};
    ///
    /// let quick = Tablebase::new().quick(Effort::default());
    /// let shortened = quick.shorten("123456078".parse::<Grid>()?, "rudr", Notation::Blank)?;
    /// assert_eq!(shortened.path.to_string(), "rr");
    /// let stretch = &shortened.stretches[0];
    /// assert_eq!((stretch.first, stretch.last, stretch.better.len()), (2, 3, 0));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn shorten(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Shortened, Error> {
        let played = self.tablebase.play(board, moves, notation)?;
        let boards = played.boards();
        let original_length = played.moves().len();
        let metric = self.tablebase.metric();

        let shortener = Shortener { metric, effort: self.effort, options: &self.tablebase.options };
        let shortcuts = shortener.local_shortcuts(&played)?;
        let shortest = shortener.shorten(&played, &shortcuts)?;
        let path = replayed(&boards[0], shortest.moves(), &boards[original_length], metric)?;

        let mut stretches = Vec::new();
        for shortcut in shortcuts {
            let board = boards[shortcut.replaced.start];
            let end = &boards[shortcut.replaced.end];
            stretches.push(Stretch {
                first: shortcut.replaced.start + 1,
                last: shortcut.replaced.end,
                board,
                better: replayed(&board, &shortcut.moves, end, metric)?,
                played: replayed(&board, &played.moves()[shortcut.replaced], end, metric)?,
            });
        }
        Ok(Shortened { path, original_length, stretches })
    }
}
