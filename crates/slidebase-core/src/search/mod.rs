//! Shortest paths by IDA*, guided by additive pattern tables.
//!
//! The tiles are split into groups. For each placing of a group's tiles, and each free region that
//! the blank may be in, the table knows the fewest moves of those tiles that bring them home. The
//! groups' values add up to a lower bound. A move changes one group's value by exactly one, so the
//! table stores only bit 1 of it, and the search carries the rest.

mod bound;
mod deepen;
mod driver;
mod group;
mod round;

pub use bound::{Node, Patterns};
pub use driver::{Driver, Serial};
pub use group::{Group, Placing};
pub use round::{Paths, Search, Stop};
