//! Which tables there are, where they are kept, and those that are open.
//!
//! The `catalog` names each table, the `store` keeps its file, and the `cache` holds it once it is open.
//! [`Tables`] is the way to all of those for one puzzle. `complete` reads a table of every board.

mod access;
pub mod build;
mod cache;
pub mod catalog;
mod complete;
pub mod files;
mod open_table;
mod packed;
pub mod store;
mod verify;

pub use access::Tables;
pub use cache::{TableCache, TableId};
pub use complete::{LookUp, count_at};
pub use open_table::OpenTable;
pub use packed::PackedTable;
