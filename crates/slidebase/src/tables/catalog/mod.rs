//! The kinds of table: which ones a request needs, what they hold and what they are named.

mod merges;
mod spec;
mod splits;

pub use spec::{Kind, TableSpec, check_options};
