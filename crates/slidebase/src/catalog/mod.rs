//! The kinds of table: which ones a request needs, what they are named, and their limits.

mod merges;
mod spec;
mod splits;

pub use spec::{Kind, TableSpec, check_complete, check_options};
