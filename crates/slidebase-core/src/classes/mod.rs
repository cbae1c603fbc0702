//! Tables of classes, for goals with alike tiles and for multi-tile moves above 12 cells.
//!
//! Such a table has the distance of every board of a smaller puzzle, in which tiles are known only by
//! their class. If those are the goal's own classes, the table is *complete*. If some were merged to make
//! it fit, it gives lower bounds for a search.
//!
//! `sequence` is a board of that smaller puzzle, and `index` numbers those. A `projection` turns a user's
//! board into one. `lookup` reads a table for one goal, and `walk` finds paths in a complete table.

mod index;
mod lookup;
mod projection;
mod sequence;
mod walk;

pub use index::ClassIndex;
pub use lookup::ClassLookup;
pub(crate) use projection::Projection;
pub use sequence::{Rotation, Sequence};
