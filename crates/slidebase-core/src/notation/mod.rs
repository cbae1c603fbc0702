//! Moves as text: writing them, reading someone else's, and judging those.

#[cfg(feature = "alloc")]
mod boards;
mod letters;
#[cfg(feature = "alloc")]
mod markup;
#[cfg(feature = "alloc")]
mod moves;
#[cfg(feature = "alloc")]
mod read;
#[cfg(feature = "alloc")]
mod replay;
mod style;
mod verdict;
mod write;

pub use letters::Letters;
pub use style::Notation;
pub use verdict::{Verdict, verdict_on_path};
#[cfg(feature = "alloc")]
pub use {
    markup::says,
    moves::Moves,
    replay::{Replay, Replayer},
};
