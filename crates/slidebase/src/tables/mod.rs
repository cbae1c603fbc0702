//! Which tables there are, where they are kept, and those that are open.

mod cache;
mod open_table;

pub use cache::{ClassTable, TableCache, TableId, Tables};
pub use open_table::OpenTable;
