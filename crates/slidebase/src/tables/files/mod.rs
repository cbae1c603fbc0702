//! A table's bytes as a file: mapping it, compressing it, and writing it safely.

mod atomic_file;
mod in_use;
mod memory;
mod origin;
mod partial;
mod stream;
mod table_bytes;
pub mod xz;

pub use atomic_file::AtomicFile;
pub use in_use::remove_even_if_in_use;
pub use memory::{check_memory, reserve};
pub use origin::check_origin;
pub use partial::{clear_leftovers, discard_unfinished, open_for_locking};
pub use table_bytes::TableBytes;
