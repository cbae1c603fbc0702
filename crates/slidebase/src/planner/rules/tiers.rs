//! The tiers of a search, and how long it keeps to each.

use slidebase_core::limits::MAX_PROVED_CELLS;

use super::{Planner, tables::MOST_BOARDS_BUILT_AT_ONCE};
use crate::{
    planner::{BoundSource, Tier, repay::WORK_OF_A_SHORT_SEARCH},
    tables::{TableId, catalog::TableSpec},
};

/// The boards in a table of classes that is made in memory in some milliseconds. A search tries it before it
/// builds a larger one.
const ROUGH_TABLE_BOARDS: u64 = 200_000;

/// The nodes that a search spends before it turns to its first table, or to a stronger one that is
/// stored: about as long as the first reads from a table take.
const NODES_BEFORE_OPENING: u64 = 200_000;
/// Above 25 cells a search gives up after about a second: this many nodes with no table at all.
const NODES_WITH_NO_TABLE: u64 = 12_000_000;
/// Where there is a table, that second is shared between these two tiers.
const NODES_BEFORE_THE_TABLE: u64 = 3_000_000;
const NODES_WITH_THE_TABLE: u64 = 5_000_000;

impl Planner<'_> {
    /// Up to three tables of classes: a rough one in memory, one of merged classes, and this one.
    pub(super) fn class_tiers(&self, table: TableId) -> Vec<Tier> {
        let merged = || Some(BoundSource::Classes(self.merged_table()));
        let stored = self.until_large_is_repaid(merged, BoundSource::Classes(table));
        let takes_long =
            |id| if id == table { self.is_slow_to_build(id) } else { !self.tables.is_at_hand(id) };
        let rough = stored[0].source.table().is_some_and(takes_long).then(|| self.rough_tier());
        rough.into_iter().chain(stored).collect()
    }

    /// Those of a puzzle whose complete table is too large to build in passing.
    pub(super) fn tiers_of_merged_classes(&self) -> Vec<Tier> {
        let stored = self.merged_table();
        let to_the_end = |table| unlimited(BoundSource::Classes(table));
        if self.tables.is_at_hand(stored) {
            return vec![to_the_end(stored)];
        }
        let in_memory =
            TableId::InMemory(TableSpec::of_classes(self.puzzle, MOST_BOARDS_BUILT_AT_ONCE));
        vec![
            self.rough_tier(),
            to_the_end(if self.tables.may_build() { stored } else { in_memory }),
        ]
    }

    /// A weaker source for as long as a large table is not repaid, and then that table.
    fn until_large_is_repaid(
        &self,
        weaker: impl FnOnce() -> Option<BoundSource>,
        large: BoundSource,
    ) -> Vec<Tier> {
        let work_left = large.table().map_or(0, |id| self.until_repaid(id, WORK_OF_A_SHORT_SEARCH));
        let is_available =
            |source: &BoundSource| source.table().is_some_and(|id| self.is_available(id));
        let Some(weaker) = (work_left > 0).then(weaker).flatten().filter(is_available) else {
            return vec![unlimited(large)];
        };
        if !self.tables.may_build() {
            return vec![unlimited(weaker)];
        }
        let node_limit = work_left.div_ceil(weaker.work_of_a_node());
        vec![Tier { node_limit, ..unlimited(weaker) }, unlimited(large)]
    }

    fn rough_tier(&self) -> Tier {
        let table = TableId::InMemory(TableSpec::of_classes(self.puzzle, ROUGH_TABLE_BOARDS));
        brief(BoundSource::Classes(table))
    }

    /// Up to three sources: no table, the small pattern table, and the strongest.
    pub(super) fn pattern_tiers(&self) -> Vec<Tier> {
        let Some(strongest) = self.strongest_pattern_table() else {
            return vec![reproducible(BoundSource::Tableless, NODES_WITH_NO_TABLE)];
        };
        if self.cells() > MAX_PROVED_CELLS {
            return vec![
                reproducible(BoundSource::Tableless, NODES_BEFORE_THE_TABLE),
                reproducible(BoundSource::Patterns(strongest), NODES_WITH_THE_TABLE),
            ];
        }
        let small = self.small_pattern_table().filter(|&id| id != strongest);
        let weaker = || small.map(BoundSource::Patterns);
        let stored = self.until_large_is_repaid(weaker, BoundSource::Patterns(strongest));
        let first = stored[0].source.table();

        let mut tiers = Vec::new();
        let fits_board = self.puzzle.size().fits_board();
        if !(fits_board && first.is_some_and(|id| self.tables.is_at_hand(id))) {
            tiers.push(reproducible(BoundSource::Tableless, NODES_BEFORE_OPENING));
        }
        // Above 16 cells the small table sets the beams' effort, and so the path, whatever is stored. It
        // is already first while it stands in for the strongest, or is the strongest.
        if !fits_board && strongest != TableId::Given && small != first {
            tiers.extend(weaker().map(brief));
        }
        tiers.extend(stored);
        tiers
    }
}

pub(super) fn unlimited(source: BoundSource) -> Tier {
    Tier { source, node_limit: u64::MAX, is_reproducible: false }
}

/// One that spares an easy board the opening of the next.
fn brief(source: BoundSource) -> Tier {
    Tier { node_limit: NODES_BEFORE_OPENING, ..unlimited(source) }
}

fn reproducible(source: BoundSource, node_limit: u64) -> Tier {
    Tier { source, node_limit, is_reproducible: true }
}
