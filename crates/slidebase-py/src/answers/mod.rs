//! The answers that have more than one part. Each can be pickled, through its constructor.

mod simple;
mod stats;
mod verdict;

pub use self::{
    simple::{Hint, Mistake, Picture, Solution, Turn},
    stats::SearchStats,
    verdict::Verdict,
};
