//! Numbering boards, and turning any goal into one that a table is stored for.

mod cell_set;
mod crossing;
mod frame;
pub mod order;
mod ranking;
mod shape;
mod symmetry;

pub use cell_set::{CellSet, Floor};
pub(crate) use crossing::{Crossing, PassTable};
pub use frame::Frame;
pub(crate) use ranking::{INVERSION, Ranking};
pub use shape::Shape;
pub use symmetry::Symmetry;
