//! The puzzle itself: sizes, boards, goals, moves and paths.

mod alphabet;
mod any_board;
mod board;
mod classes;
mod error;
mod goal;
mod grid;
mod hint;
mod moves;
mod parity;
mod parse;
mod path;
#[cfg(any(test, not(feature = "alloc")))]
mod printed;
mod rank;
pub mod raw;
mod resolved;
mod size;
#[cfg(feature = "alloc")]
mod solution;
mod sorting;
mod tiles;

pub use alphabet::Alphabet;
pub use any_board::AnyBoard;
pub use board::Board;
pub use classes::Classes;
pub(crate) use error::Cause;
pub use error::{InputError, Remedy};
#[cfg(feature = "alloc")]
pub(crate) use error::{Sides, Tile};
pub use goal::Goal;
pub use grid::Grid;
pub use hint::Hint;
pub(crate) use moves::by_name;
pub use moves::{Direction, Metric, Move, moves_of};
pub use path::{Path, Visit};
pub use rank::FACTORIALS;
pub use resolved::Puzzle;
pub use size::Size;
#[cfg(feature = "alloc")]
pub use solution::Solution;
#[cfg(feature = "alloc")]
pub(crate) use tiles::WILD;
pub use tiles::{Expected, TileSet, Tiles};
