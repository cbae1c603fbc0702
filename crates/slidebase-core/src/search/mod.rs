//! Shortest paths by IDA*.
//!
//! `deepen` asks for rounds of growing length until one has a path. A `round` walks every path that
//! its *guide* cannot rule out, less those that `repeats` knows to have an earlier spelling. There is a
//! guide for each kind of bound: `by_pair` and `by_patterns` for few and many views of a pattern table,
//! `by_classes` and `by_slides` for a table of classes in each metric, and `by_lines`, which needs no table.

#[cfg(feature = "alloc")]
mod by_classes;
mod by_lines;
mod by_pair;
mod by_patterns;
#[cfg(feature = "alloc")]
mod by_slides;
mod deepen;
mod guides;
mod repeats;
mod round;
mod serial;
mod trail;

#[cfg(feature = "alloc")]
pub use by_classes::ByClasses;
pub use by_lines::LinearConflict;
#[cfg(feature = "alloc")]
pub use by_slides::BySlides;
pub use deepen::{Rounds, best_moves, first_path};
pub use guides::{WithGuide, with_guide};
pub use repeats::Repeats;
pub use round::{Ending, Guide, Node, Round, Scratch, Stop};
pub(crate) use serial::Serial;
pub use trail::{LongTrail, Trail};
