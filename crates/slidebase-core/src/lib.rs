//! The part of slidebase that needs no operating system. Its folders build on one another:
//!
//! 1. `puzzle`: sizes, boards, goals, moves and paths.
//! 2. `text` and `notation`: boards and moves as people write them.
//! 3. `index`: numbering boards, and turning any goal into one that is stored.
//! 4. `format`: the table file.
//! 5. `complete`: look-ups in a table of every board.
//! 6. `search`: shortest paths from tables of lower bounds.
//! 7. `engine` and `table`: every question about one goal, whichever of those answers it.
//!
//! This crate is an implementation detail and changes without notice. Depend on `slidebase`, which
//! re-exports the stable part and also works without `std`.

#![cfg_attr(not(any(test, feature = "std")), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod complete;
pub mod engine;
pub mod format;
pub mod index;
pub mod limits;
pub mod notation;
pub mod puzzle;
mod query_error;
pub mod search;
mod table;
pub mod text;

pub use format::{Contents, Layout, TableError, TableInfo};
pub use notation::{Notation, Verdict};
#[cfg(feature = "alloc")]
pub use puzzle::Solution;
pub use puzzle::{
    AnyBoard, Board, Direction, Goal, Grid, Hint, InputError, Metric, Move, Path, Remedy, Size,
};
pub use query_error::QueryError;
pub use table::Table;
