//! Lower bounds from pattern tables.
//!
//! A *split* puts the tiles into groups. For each placing of a group's tiles, and each free region
//! that the blank may be in, the table knows the fewest moves of those tiles that bring them home. The
//! groups' values add up to a lower bound. A move changes one group's value by exactly one, so the
//! table stores only bit 1 of it, and a search carries the rest.
//!
//! `views` lays each split over a user's goal in every way that it fits, `placing` says where a group's
//! tiles are, and `section` finds that placing's entry. `bounds` reads a whole board, with a
//! `walk_home` for each part, and a `tracker` follows it from move to move, as `tracker_avx2` does faster.

mod bounds;
mod placing;
mod section;
mod tracker;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
pub(crate) mod tracker_avx2;
mod views;
mod walk_home;

pub use bounds::{Bounds, Position, Reading};
pub(crate) use tracker::{Probe, TileMove, Tracker};
pub(crate) use views::FEW_VIEWS;
pub use views::{MAX_PARTS, MAX_VIEWS, Views};
