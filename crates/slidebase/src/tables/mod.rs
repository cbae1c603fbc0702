//! Which tables there are, where they are kept, and those that are open.

pub mod build;
mod cache;
pub mod catalog;
pub mod files;
mod open_table;
pub mod store;
mod verify;

pub use cache::{ClassTable, TableCache, TableId, Tables};
pub use open_table::OpenTable;
