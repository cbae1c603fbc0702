//! The answers that have more than one part. Each can be pickled, through its constructor.

mod shortened;
mod simple;
mod stages;
mod stats;
mod verdict;

pub use self::{
    shortened::{Shortened, Stretch},
    simple::{Hint, Mistake, Picture, Solution, Turn},
    stages::{Stage, StagedSolution},
    stats::SearchStats,
    verdict::Verdict,
};
