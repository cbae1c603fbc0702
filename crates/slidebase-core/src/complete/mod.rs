//! Look-ups in a table that has an entry for every solvable board.
//!
//! `index` finds a board's entry and its neighbours', and `lookup` reads one. `query` gives distances
//! and paths, for which `walk` has the two ways down to the goal, and `three_by_three` a faster twin.
//! `choices` lists every best move and path.

mod choices;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod distances_avx2;
mod index;
mod lookup;
mod query;
mod three_by_three;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod three_by_three_avx2;
mod walk;

pub use index::{Cursor, Index};
pub use lookup::Lookup;
