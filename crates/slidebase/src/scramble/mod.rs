//! Fair shuffles.

mod dice;
mod packed;
mod shuffles;

pub use packed::Scrambles;
pub use shuffles::{Shuffles, Wanted};
