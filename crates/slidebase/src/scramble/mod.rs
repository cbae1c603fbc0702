//! Fair shuffles.
//!
//! `shuffles` is the stream of boards. It takes them from a complete table, or else `along_paths` that
//! are proved shortest, or as `levels` whose quick bounds lie in a range.
//!
//! Users keep seeds, so what is drawn from `random`, and in which order, may never change.

mod along_paths;
mod levels;
mod random;
mod shuffles;
mod source;
mod walk;

pub use shuffles::{Shuffles, Wanted};
