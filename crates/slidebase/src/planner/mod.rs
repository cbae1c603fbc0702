//! [`Tablebase`]: chooses the method for each board, and the tables that it takes.
//!
//! `request` settles the defaults, `shelf` opens tables and mends them, and `tablebase` holds the
//! two. `ladder` chooses the tables of one exact search. The other files each add a family of questions.

mod alike;
mod census;
mod exact;
mod judge;
mod ladder;
mod quick;
mod request;
mod review;
mod shelf;
mod tablebase;
mod tables;

pub use census::Census;
pub use quick::Quick;
pub use request::Request;
pub use review::{Mistake, Review};
pub use tablebase::Tablebase;
