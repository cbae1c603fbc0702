//! [`Solver`]: one open table, for one goal of up to 16 cells.

mod batch;
mod layers;
mod one_goal;
mod open;
mod parallel_search;

pub use one_goal::Solver;
