//! Moves as text: writing them, reading someone else's, and judging those.

#[cfg(feature = "alloc")]
mod moves;
mod read;
mod replay;
mod style;
mod verdict;
mod write;

#[cfg(feature = "alloc")]
pub use moves::Moves;
pub use read::{refuse_undecoded, says};
pub use replay::{Replay, Replayer};
pub use style::Notation;
pub use verdict::{Verdict, verdict_on_path};
