//! [`Solver`]: one open table, for one goal of up to 16 cells.

mod batch;
mod layers;
mod open;
mod solver;

pub use layers::count_at;
pub use solver::Solver;
