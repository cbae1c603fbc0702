//! Picks the heuristic for a pattern table.

use super::{
    few_views::FewViews,
    heuristic::WithHeuristic,
    many_views::ManyViews,
    steps::{FEW_WORDS, MOST_WORDS},
};
use crate::{
    limits::{MAX_PACKED_CELLS, MAX_PROVED_CELLS},
    patterns::{Bounds, MAX_PARTS, MAX_VIEWS},
};

/// Runs `work` with the heuristic whose nodes are smallest, since copying nodes is much of a search.
///
/// The parameters are the most cells, parts and views, and each choice of them fits the usual tables of
/// one range of sizes.
pub fn with_pattern_heuristic<W: WithHeuristic>(bounds: Bounds<'_>, work: W) -> W::Output {
    let cells = bounds.goal().size().cells();
    let views = bounds.used.count_ones();
    let parts = bounds.parts.len();
    match (cells, views, parts) {
        (..=MAX_PACKED_CELLS, ..=2, ..=4) => {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            if let Some(heuristic) = super::few_views_avx2::FewViewsAvx2::new(bounds) {
                return work.run::<_, FEW_WORDS>(&heuristic);
            }
            work.run::<_, FEW_WORDS>(&FewViews::<16, 4>::new(bounds))
        }
        (..=MAX_PACKED_CELLS, _, _) => {
            work.run::<_, FEW_WORDS>(&ManyViews::<16, 20, 10>::new(bounds))
        }
        (..=MAX_PROVED_CELLS, ..=2, ..=10) => {
            work.run::<_, MOST_WORDS>(&FewViews::<32, 10>::new(bounds))
        }
        (..=MAX_PROVED_CELLS, _, _) => {
            work.run::<_, MOST_WORDS>(&ManyViews::<32, MAX_PARTS, MAX_VIEWS>::new(bounds))
        }
        _ => work.run::<_, MOST_WORDS>(&FewViews::<64, 26>::new(bounds)),
    }
}
