//! The tables that can be built: what they hold and what they are named.

mod merges;
mod spec;
mod splits;

pub use spec::{Kind, TableSpec};
