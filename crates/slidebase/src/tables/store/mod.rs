//! Where tables come from: the directory that keeps them between runs, or the caller.

mod build_lock;
mod directory;
mod fetch;
mod table_file;

pub use directory::{StoredTable, TableDir};
pub use fetch::{Existing, fetch, is_stored};
pub use table_file::TableFile;
