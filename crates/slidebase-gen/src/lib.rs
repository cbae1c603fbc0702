//! Makes the bytes of slidebase tables, and knows nothing of files.
//!
//! A breadth-first search runs backwards from the goal over bitsets, and never ranks a single board:
//!
//! - `graph` has a *plane* for each place of the blank (or of a group's tiles). A plane is a bitset
//!   over the tiles' orders, and a move leads to another plane and reorders the tiles.
//! - `lines` cuts a plane into *lines* of 360 bits. A move takes a whole line to one other line, and
//!   at most shuffles its bits.
//! - `sweep` finds each layer: every line pulls from its neighbours and writes only to itself, so
//!   the result does not depend on the number of threads.
//! - `small_groups` does the same for up to six tiles, whose planes are many and a line each.
//! - `encode` turns the bitsets into entries, and `seal` adds the checksums.
//!
//! Two are apart from those: `classes` searches boards with alike tiles, and `repeats` makes the automaton that prunes a search.
//!
//! This crate is an implementation detail of `slidebase`, and changes without notice.

mod classes;
mod encode;
mod graph;
mod kernel;
mod lines;
mod memory;
mod plan;
mod regions;
mod repeats;
mod seal;
mod small_groups;
mod sweep;

pub use kernel::Kernel;
pub use plan::{Plan, Watch};
pub use repeats::Automaton;

/// Why a table was not made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused the memory.
    #[error("not enough memory")]
    OutOfMemory,
    /// The caller gave up.
    #[error("stopped")]
    Stopped,
    /// The bytes could not be written.
    #[error(transparent)]
    Write(#[from] std::io::Error),
}
