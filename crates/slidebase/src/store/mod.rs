//! Tables as files: reading them, writing them safely, and the directory that keeps them.

mod atomic_file;
mod directory;
mod image;
pub mod xz;

pub use atomic_file::AtomicFile;
pub use directory::{Existing, StoredTable, TableDir};
pub use image::Image;

use crate::Error;

/// An empty vector with room for `len` items, or an error where `Vec` would abort.
pub fn reserve<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut vector = Vec::new();
    let needed = len as u64 * size_of::<T>() as u64;
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { needed })?;
    Ok(vector)
}
