//! Numbering boards, and turning any goal into one that a table is stored for.
//!
//! - `symmetry`, `shape` and `frame` mirror, turn and rename a user's goal into the stored one.
//! - `order` numbers the orders of tiles. `ranking` finds a board's number, and `crossing` how a move
//!   changes it.
//! - `cell_set` numbers the sets of cells that a group of tiles can occupy, and `adjacency` finds where
//!   the blank can go between them.

mod adjacency;
mod cell_set;
mod crossing;
mod frame;
pub mod order;
mod ranking;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod ranking_avx;
mod shape;
mod symmetry;

pub use adjacency::Adjacency;
pub use cell_set::CellSet;
pub(crate) use crossing::{Crossing, PassTable};
pub use frame::Frame;
pub(crate) use ranking::{INVERSION, Ranking};
pub use shape::Shape;
pub use symmetry::Symmetry;
