//! Chooses the guide for a pattern table.

use super::{by_pair::ByPair, by_patterns::ByPatterns, round::Guide};
use crate::{
    limits::{MAX_PACKED_CELLS, MAX_PROVED_CELLS, MAX_SEARCHED_STEPS, MAX_STEPS},
    patterns::{Bounds, MAX_PARTS, MAX_VIEWS},
};

/// Work that is compiled once for each size of node, since copying nodes is much of a search.
pub trait WithGuide {
    /// What it gives.
    type Output;

    /// Does the work.
    fn run<G: Guide<WORDS>, const WORDS: usize>(self, guide: &G) -> Self::Output;
}

/// Runs `work` with the smallest guide that suits a table.
pub fn with_guide<W: WithGuide>(bounds: Bounds<'_>, work: W) -> W::Output {
    const SHORT: usize = MAX_STEPS / 32;
    const LONG: usize = MAX_SEARCHED_STEPS / 32;
    match (bounds.goal().size().cells(), bounds.used.count_ones(), bounds.parts.len()) {
        (..=MAX_PACKED_CELLS, ..=2, ..=4) => work.run::<_, SHORT>(&ByPair::<16, 4>::new(bounds)),
        (..=MAX_PACKED_CELLS, ..) => work.run::<_, SHORT>(&ByPatterns::<16, 20, 10>::new(bounds)),
        (..=MAX_PROVED_CELLS, ..=2, ..=10) => work.run::<_, LONG>(&ByPair::<25, 10>::new(bounds)),
        (..=MAX_PROVED_CELLS, ..) => {
            work.run::<_, LONG>(&ByPatterns::<25, MAX_PARTS, MAX_VIEWS>::new(bounds))
        }
        _ => work.run::<_, LONG>(&ByPair::<49, 26>::new(bounds)),
    }
}
