//! [`Tablebase`]: chooses the method for each board, and the tables that it takes.
//!
//! `request` settles the defaults, `shelf` opens tables and mends them, and `tablebase` holds the
//! two. The other files each add one family of questions to it.

mod exact;
mod judge;
mod request;
mod shelf;
mod tablebase;
mod tables;

pub use request::Request;
pub use tablebase::Tablebase;
