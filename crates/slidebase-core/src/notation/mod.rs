//! Moves as text: writing them, reading someone else's, and judging those.

mod read;
mod replay;
mod style;
mod verdict;
mod write;

pub use replay::{Replay, Replayer, exactly};
pub use style::Notation;
pub use verdict::Verdict;
