//! Learns what orders the beams of quick paths, from nothing but those beams and random `puzzles`.
//!
//! The [`weights`] come first. They are many, and each is learned from a few moves at a time. The [`tunings`] are
//! few, and are then learned from the lengths of whole paths.
//!
//! Nothing depends on a clock, on the number of cores or on the platform, so a seed always gives the same files.

pub mod puzzles;
mod sizes;
pub mod tunings;
pub mod weights;

pub use slidebase_core::quick::training::{WeightSets, Weights};
