//! The kinds of table: which ones a request needs, what they are named, and their limits.

mod merges;
mod recipe;
mod splits;

pub use recipe::{Kind, Recipe, check_complete, check_options};
