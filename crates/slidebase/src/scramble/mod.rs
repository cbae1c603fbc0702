//! Fair shuffles.
//!
//! `wanted` has the request, and `shuffles` the stream of boards, which is made of one `stratum` or
//! several. Each draws from a `source`: a complete table, or `along_paths` that are proved shortest, or
//! `levels` whose quick paths have the right length. `one_level` tries those in turn, for a single board.
//!
//! Users keep seeds, so what is drawn from `random`, and in which order, may never change.
//!
//! A request is refused before its first board or not at all. Where only a trial can tell whether boards
//! are to be found, it has a fixed seed, so the user's seed never decides.

mod along_paths;
mod levels;
mod one_level;
mod population;
mod random;
mod shuffles;
mod source;
mod stratum;
mod walk;
mod wanted;

pub use one_level::Level;
pub use population::Population;
pub use shuffles::Shuffles;
pub use wanted::{Scramble, Wanted};

/// A board, and its distance if finding it has proved that.
type Drawn = (crate::Grid, Option<u32>);
