//! Short paths at once, on a board of any size.
//!
//! A `beam` keeps the best boards of each layer. On a board that has a pattern table it is guided
//! `by_groups`. A larger one is first cut down to that: `peel` brings one outer line home at a time, with
//! a beam that is guided `by_drift`. Wherever a beam stalls, the `textbook` method goes on, so a path
//! always comes.

mod beam;
mod by_drift;
mod by_groups;
mod effort;
mod peel;
mod textbook;
mod walk;

pub use beam::Halt;
pub use effort::Effort;
pub use peel::{Pass, core_of, has_patterns};
