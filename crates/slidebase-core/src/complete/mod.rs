//! Look-ups in a *complete* table, which has an entry for every solvable board.
//!
//! `index` finds a board's entry and its neighbours', and `lookup` reads one. `query` gives distances
//! and first paths, and `choices` lists every best move and every shortest path.
//!
//! A path is a *walk* down to the goal, and `query` picks the fastest walker that a table allows:
//!
//! | Walker | When |
//! |---|---|
//! | `neighbours` | Always right. It reads neighbours until one is nearer. |
//! | `parents` | The entries name the next step, so each step takes one read. |
//! | `three_by_three` | The same for one 3x3 board, with its tiles in one register. |
//! | `three_by_three_avx2` | The same for a batch of 3x3 boards, eight to an instruction. |

mod choices;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod distances_avx2;
mod index;
mod lookup;
mod neighbours;
mod parents;
mod query;
mod three_by_three;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod three_by_three_avx2;

pub use index::{Cursor, Index};
pub use lookup::Lookup;
