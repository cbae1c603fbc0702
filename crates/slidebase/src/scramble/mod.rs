//! Fair shuffles.

mod dice;
mod levels;
mod packed;
mod request;
mod shuffles;

pub use packed::Scrambles;
pub use request::ShuffleRequest;
pub use shuffles::{Shuffles, Wanted};
