//! One round of IDA*: a depth-first search for the paths of up to some length.
//!
//! A [`Round`] walks every path that its [`Heuristic`] cannot rule out, less those that [`Repeats`]
//! knows to be a longer or later spelling of another. There is a heuristic for each source of lower
//! bounds:
//!
//! - `linear_conflict` needs no table, and nor does `nearest_home`, which is for alike tiles;
//! - `few_views` and `many_views` read a pattern table, and `pattern_heuristic` picks between them
//!   and `few_views_avx2`;
//! - `single_tile_classes` and `multi_tile_classes` read a table of classes, each in its metric.
//!
//! A round's `near_misses` lead quickly to a path of the next.
//!
//! The `slidebase` crate runs the rounds, on threads. `without_allocator` does so for a `Table`.

mod best_moves;
mod few_views;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod few_views_avx2;
mod heuristic;
mod linear_conflict;
mod many_views;
#[cfg(feature = "alloc")]
mod multi_tile_classes;
#[cfg(feature = "alloc")]
mod near_misses;
#[cfg(feature = "alloc")]
mod nearest_home;
mod pattern_heuristic;
mod repeats;
mod round;
#[cfg(feature = "alloc")]
mod single_tile_classes;
mod stack;
mod steps;
pub(crate) mod without_allocator;

pub use best_moves::best_moves;
pub use heuristic::{Heuristic, Node, WithHeuristic};
pub use linear_conflict::LinearConflict;
#[cfg(feature = "alloc")]
pub use multi_tile_classes::with_multi_tile_heuristic;
#[cfg(feature = "alloc")]
pub use near_misses::{Followed, NearMisses};
#[cfg(feature = "alloc")]
pub use nearest_home::NearestHome;
pub use pattern_heuristic::with_pattern_heuristic;
pub use repeats::Repeats;
pub use round::{Ending, Round, Scratch, Visitor};
#[cfg(feature = "alloc")]
pub use single_tile_classes::ClassBounds;
pub use steps::Steps;
