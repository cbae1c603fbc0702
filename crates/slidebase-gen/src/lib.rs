//! Makes the bytes of slidebase tables, and knows nothing of files. Start at [`Plan`].
//!
//! A breadth-first search runs backwards from the goal over bitsets, and never ranks a single board:
//!
//! - `graph` has a *plane* for each place of the blank, or for each of a group's `regions`. A plane is a
//!   bitset over the tiles' orders, and a move leads to another plane and reorders the tiles.
//! - `line` cuts a plane into *lines* of 360 bits. A move takes a whole line to one other line, and
//!   at most shuffles its bits. `line_moves` works that out in advance, and `kernel` does the shuffling.
//! - `plane_search` finds each *layer*, the boards at one distance. Every line reads its neighbours and
//!   writes only to itself, so the result does not depend on the number of threads.
//! - `small_group_search` does the same for up to six tiles, whose planes are many and a line each.
//! - `encode` turns the bitsets into entries, and `writer` adds the header and the checksums.
//!
//! Two modules stand apart: `class_search` searches boards with alike tiles, and `repeats` makes the
//! automaton that prunes a search for a path.
//!
//! This crate is an implementation detail of `slidebase`, and changes without notice.

mod branchless;
mod class_search;
mod encode;
mod error;
mod graph;
mod kernel;
mod line;
mod line_moves;
mod memory;
mod plan;
mod plane_search;
mod progress;
mod region_graph;
mod regions;
mod reorder;
mod repeats;
mod small_group_search;
mod writer;

pub use error::Error;
pub use kernel::Kernel;
pub use plan::Plan;
pub use progress::Watch;
pub use repeats::Automaton;
