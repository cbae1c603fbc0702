//! Fair shuffles.

mod dice;
mod levels;
mod packed;
mod shuffles;

pub use packed::Scrambles;
pub use shuffles::{Shuffles, Wanted};
