//! [`Tablebase`]: chooses the method for each board, and the tables that it takes.
//!
//! `request` settles the defaults, `shelf` opens tables and mends them, and `tablebase` holds the
//! two. `ladder` chooses the tables of one exact search. The other files each add a family of questions.

mod exact;
mod judge;
mod ladder;
mod quick;
mod request;
mod shelf;
mod tablebase;
mod tables;

pub use quick::Quick;
pub use request::Request;
pub use tablebase::Tablebase;
