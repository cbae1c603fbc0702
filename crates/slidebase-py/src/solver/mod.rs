//! The `Solver` class. Each file beside `class.rs` adds the methods for one job.

mod actions;
mod class;
mod judging;
mod many_boards;
mod one_board;
mod proofs;
mod query;
mod scrambles;
mod settings;

pub use class::Solver;
