//! One module for each command, or each family of them.

pub mod apply;
pub mod batch;
pub mod check;
pub mod judge;
pub mod moves;
pub mod review;
pub mod scramble;
pub mod shorten;
pub mod show;
pub mod stats;
pub mod table;
pub mod unrank;
