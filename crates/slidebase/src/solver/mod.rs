//! [`Solver`]: one open table, for one goal of up to 16 cells.

mod batch;
mod layers;
mod one_goal;
mod open;

pub use one_goal::Solver;
