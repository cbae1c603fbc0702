//! A tablebase for sliding-tile puzzles: shortest paths for every board of up to 16 cells, to any goal.
//!
//! ```
//! let solver = slidebase::Solver::open("123804765".parse()?)?;
//! assert_eq!(solver.distance("283104765".parse()?)?, Some(4));
//!
//! let path = solver.solve("283104765".parse()?)?.expect("it is solvable");
//! assert_eq!(path.to_string(), "uldr");
//!
//! // Unsolvable is an answer, not an error.
//! assert_eq!(solver.solve("123456780".parse()?)?, None);
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! Up to 12 cells a table has an entry for every board, so a distance is one read and a path is a walk
//! along parents. Above that, pattern tables guide a search, whose answer is still shortest.
//!
//! | To | Use |
//! |---|---|
//! | answer boards | [`Solver`] |
//! | choose the metric, the table or its place; build, watch or cancel | [`Options`] |
//! | carry a table in the program, with no `std` and no allocator | [`Table`] |
//! | shuffle fairly | [`Scrambles`] |
//! | draw a solution, or export ground truth | [`draw`], [`export`] |
//!
//! # Features
//!
//! All are on by default. With none, the crate is `no_std`.
//!
//! - `std`: [`Solver`], the generator and the table directory.
//! - `xz`: reading and writing `.xz` tables. It needs a C compiler.
//! - `bundled`: the 2x3 and 3x3 tables, which are otherwise built on first use.

#![cfg_attr(not(feature = "std"), no_std)]

pub use slidebase_core::{
    Board, Direction, Goal, Hint, InputError, Layout, Metric, Move, Notation, Path, QueryError,
    Size, Table, TableError, TableInfo, Verdict,
};

#[cfg(feature = "std")]
pub use self::{
    error::Error,
    options::{Event, Options},
    scramble::Scrambles,
    solver::Solver,
    store::{StoredTable, TableDir},
};

/// For the command line, and no part of the stable interface.
#[cfg(feature = "std")]
#[doc(hidden)]
pub use self::store::AtomicFile;

#[cfg(feature = "std")]
mod batch;
#[cfg(feature = "std")]
pub mod draw;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
pub mod export;
#[cfg(feature = "std")]
mod layers;
#[cfg(feature = "std")]
mod options;
#[cfg(feature = "std")]
mod parallel_search;
#[cfg(feature = "std")]
mod recipe;
#[cfg(feature = "std")]
mod scramble;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "std")]
mod store;
#[cfg(feature = "std")]
mod verify;
#[cfg(feature = "std")]
mod workers;
