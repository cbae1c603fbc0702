//! Rewriting moves, with no board.

use crate::{Error, Metric, Moves, Notation, record::Rewritten};

/// The usual changes to a list of moves, from text to text. [`Moves`] has each by itself.
///
/// ```
/// use slidebase::{Notation, Rewrite};
///
/// let rewrite = Rewrite { simplify: true, to: Some(Notation::Tile), ..Rewrite::default() };
/// assert_eq!(rewrite.apply("ulrll")?.moves, "DR2");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Rewrite {
    /// How the moves are written.
    pub notation: Notation,
    /// Gives the moves that undo them.
    pub invert: bool,
    /// Swaps up with left, and down with right.
    pub transpose: bool,
    /// Cancels what undoes itself.
    pub simplify: bool,
    /// How to write them, if not as they were.
    pub to: Option<Notation>,
}

impl Rewrite {
    /// The moves in a text, with these changes.
    pub fn apply(&self, text: &str) -> Result<Rewritten, Error> {
        let mut moves = Moves::parse(text, self.notation)?;
        if self.invert {
            moves = moves.inverted();
        }
        if self.transpose {
            moves = moves.transposed();
        }
        if self.simplify {
            moves = moves.simplified();
        }
        Ok(Rewritten {
            moves: moves.spell(self.to.unwrap_or(self.notation))?,
            stm: moves.count(Metric::Stm),
            mtm: moves.count(Metric::Mtm),
        })
    }
}
