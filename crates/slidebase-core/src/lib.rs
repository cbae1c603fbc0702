//! The part of slidebase that needs no operating system. Its folders build on one another:
//!
//! 1. `puzzle`: sizes, boards, goals, moves and paths.
//! 2. `text` and `notation`: boards and moves as people write them.
//! 3. `index`: numbering boards, and turning any goal into one that is stored.
//! 4. `format`: the table file.
//! 5. `complete`: look-ups in a table of every board.
//! 6. `patterns`: lower bounds from a table of groups of tiles, and `classes`: tables of alike tiles.
//! 7. `search`: shortest paths from those bounds, and `quick`: short ones at once.
//! 8. `table`: one table for one goal, with no allocator.
//!
//! This crate is an implementation detail and changes without notice. Depend on `slidebase`, which
//! re-exports the stable part and also works without `std`.

#![cfg_attr(not(any(test, feature = "std")), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod assignment;
#[cfg(feature = "alloc")]
pub mod classes;
pub mod complete;
#[cfg(feature = "std")]
pub mod cpu;
pub mod format;
pub mod index;
pub mod limits;
pub mod notation;
pub mod patterns;
mod prefetch;
pub mod puzzle;
mod query_error;
#[cfg(feature = "std")]
pub mod quick;
pub mod search;
mod table;
#[cfg(feature = "alloc")]
pub mod text;

pub use format::{Contents, Layout, TableError};
pub use notation::{Letters, Notation, Verdict};
pub use prefetch::prefetch;
pub use puzzle::{
    AnyBoard, Board, Direction, Goal, Grid, Hint, InputError, Metric, Move, Path, Remedy, Size,
};
pub use query_error::QueryError;
#[cfg(feature = "std")]
pub use quick::Effort;
pub use table::Table;
#[cfg(feature = "alloc")]
pub use {notation::Moves, puzzle::Solution};
