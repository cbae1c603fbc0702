//! A table's bytes as a file: mapping it, packing it, and writing it safely.

mod atomic_file;
mod image;
mod stream;
pub mod xz;

pub use atomic_file::{AtomicFile, clear_leftovers, discard_unfinished};
pub use image::Image;
pub use stream::reserve;
