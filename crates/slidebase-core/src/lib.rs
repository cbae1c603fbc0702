//! The part of slidebase that needs no operating system and no allocator: boards, moves, the table
//! format, and look-up and search over borrowed bytes.
//!
//! This crate is an implementation detail and changes without notice. Depend on `slidebase`, which
//! re-exports the stable part and also works without `std`.

#![cfg_attr(not(any(test, feature = "std")), no_std)]

mod board;
pub mod check;
pub mod complete;
pub mod engine;
pub mod entries;
mod error;
pub mod format;
pub mod frame;
mod goal;
mod hint;
pub mod limits;
mod moves;
mod notation;
pub mod order;
mod path;
pub mod pattern;
mod rank;
mod size;
mod table;
pub mod text;

pub use board::{Board, raw};
pub use check::Verdict;
pub use error::{InputError, QueryError, TableError};
pub use format::{Layout, TableInfo};
pub use goal::Goal;
pub use hint::Hint;
pub use moves::{Direction, Metric, Move};
pub use notation::{Alphabet, Notation};
pub use path::Path;
pub use size::Size;
pub use table::Table;
