//! Tables of classes, for goals with alike tiles and for multi-tile moves above 12 cells.
//!
//! Such a table has the distance of every board of a smaller puzzle, in which tiles are known only by
//! their class. If those are the goal's own classes it is complete, and a path is a `walk`. If some were
//! merged to make it fit, it is a lower bound for a search. `index` numbers the boards, and a `projection`
//! shows a user's board as the table sees it.

mod index;
mod projection;
mod walk;

pub use index::{ClassIndex, Rotation, Sequence};
pub use projection::ClassLookup;
pub(crate) use projection::Projection;
