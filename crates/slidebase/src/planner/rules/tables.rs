//! Which table suits a job. One that the user has given serves in place of any other for its job.

use slidebase_core::{
    classes::ClassLookup,
    limits::{MAX_CLASS_BOARDS, MAX_PROVED_CELLS},
};

use super::{MOST_CELLS_OF_A_TINY_TABLE, Planner};
use crate::{
    Layout, Metric,
    planner::{CompleteTable, MANY_BOARDS, repay::work_until_repaid},
    tables::{
        TableId,
        catalog::{Kind, TableSpec},
    },
};

/// On 3x5 one split in two groups is too weak, so that size has a large table of two splits.
const CELLS_OF_3X5: usize = 15;
/// A bound, or a path of the least effort, builds no larger table.
const MOST_BYTES_BUILT_IN_PASSING: u64 = 50_000_000;

// The boards in a table of classes, at a byte each.
/// One that is built so soon that trying without it is not worth while.
pub(super) const MOST_BOARDS_BUILT_AT_ONCE: u64 = 4_000_000;
/// One for a user who asks for compact tables: about the size of the compact 3x4 table.
const MOST_BOARDS_IF_COMPACT: u64 = 32_000_000;
/// One that only guides a search: about the size of the largest pattern tables.
const MOST_BOARDS_FOR_A_SEARCH: u64 = 320_000_000;

impl Planner<'_> {
    pub(super) fn complete_table(&self, wants_compact: bool) -> Option<CompleteTable> {
        if let Some(id) = self.class_table() {
            let stored = self.tables.stored_classes(id)?;
            let has_every_board = ClassLookup::is_complete_for(&self.puzzle.classes(), &stored);
            return has_every_board.then_some(CompleteTable::Classes(id));
        }
        if !self.puzzle.is_one_board() {
            return None;
        }
        let id = match self.tables.given().map(|given| given.layout()) {
            Some(Layout::Full | Layout::Compact) => TableId::Given,
            Some(_) => return None,
            None => {
                let is_compact = wants_compact && self.puzzle.metric() == Metric::Stm;
                let kind = if is_compact { Kind::Compact } else { Kind::Full };
                TableId::Stored(TableSpec::new(self.puzzle, kind)?)
            }
        };
        Some(CompleteTable::Packed(id))
    }

    /// An answer at once must not wait for a large table where a compact one gives the same. So the large
    /// one is used only if it is at hand, and the compact one is not yet open.
    pub(super) fn thrifty_complete_table(&self) -> Option<CompleteTable> {
        let usual = self.complete_table(self.wants_compact())?;
        if self.cells() <= MOST_CELLS_OF_A_TINY_TABLE {
            return Some(usual);
        }
        let compact = self.complete_table(true)?;
        let prefers_usual =
            !self.tables.is_open(compact.id()) && self.tables.is_at_hand(usual.id());
        Some(if prefers_usual { usual } else { compact })
    }

    /// The table of classes, if the puzzle needs one: for its alike tiles, or for multi-tile moves from
    /// 13 to 16 cells.
    pub(super) fn class_table(&self) -> Option<TableId> {
        if !self.puzzle.size().fits_board() {
            return None;
        }
        let is_alike = !self.puzzle.is_one_board();
        if let Some(given) = self.tables.given() {
            return (is_alike || given.layout() == Layout::Classes).then_some(TableId::Given);
        }
        let counts_slides = self.puzzle.metric() == Metric::Mtm && !self.is_small();
        if !is_alike && !counts_slides {
            return None;
        }
        let most_boards = if self.tables.options.compact {
            MOST_BOARDS_IF_COMPACT
        } else if TableSpec::finest_classes(self.puzzle).boards() <= MAX_CLASS_BOARDS {
            MAX_CLASS_BOARDS
        } else {
            MOST_BOARDS_FOR_A_SEARCH
        };
        Some(TableId::Stored(TableSpec::of_classes(self.puzzle, most_boards)))
    }

    /// The table of merged classes that stands in for a large one.
    pub(super) fn merged_table(&self) -> TableId {
        TableId::Stored(TableSpec::of_classes(self.puzzle, MOST_BOARDS_IF_COMPACT))
    }

    /// The table with which a quick path in multi-tile moves may be proved shortest, from 13 to 16 cells.
    pub(super) fn small_table_of_slides(&self) -> Option<TableId> {
        let has_one = self.puzzle.is_one_board() && self.class_table().is_some();
        let table = (has_one && self.tables.given().is_none()).then(|| self.merged_table());
        table.filter(|&id| self.is_available(id))
    }

    /// The pattern table that a hard board comes to need. The largest boards have none.
    pub(super) fn strongest_pattern_table(&self) -> Option<TableId> {
        if self.tables.given().is_some() {
            return Some(TableId::Given);
        }
        self.pattern_table(match self.cells() {
            _ if self.wants_compact() => Kind::Small,
            CELLS_OF_3X5 => Kind::Large,
            _ if self.puzzle.size().fits_board() => Kind::TwoGroups,
            ..=MAX_PROVED_CELLS => Kind::Large,
            _ => Kind::Small,
        })
    }

    /// The pattern table that is built in a moment.
    pub(super) fn small_pattern_table(&self) -> Option<TableId> {
        match self.tables.given() {
            Some(given) if given.layout() == Layout::Patterns => Some(TableId::Given),
            _ => self.pattern_table(Kind::Small),
        }
    }

    /// Whether no given table and no stand-in takes the place of the small one.
    pub(super) fn has_usual_small_table(&self) -> bool {
        let usual = TableSpec::new(self.puzzle, Kind::Small).map(TableId::Stored);
        self.tables.given().is_none() && usual.is_none_or(|id| self.is_available(id))
    }

    /// The small pattern table of the board that a goal such as `rows` names. The goal can do without it.
    pub(super) fn table_of_named_board(&self) -> Option<TableId> {
        self.puzzle.named_board()?;
        self.small_pattern_table().filter(|&id| id != TableId::Given && self.is_available(id))
    }

    /// The table of a kind. If that is missing and may not be built, a stored one for the same job serves.
    fn pattern_table(&self, kind: Kind) -> Option<TableId> {
        let in_steps = self.puzzle.with_metric(Metric::Stm);
        let of_kind = |kind| TableSpec::new(&in_steps, kind).map(TableId::Stored);
        let table = of_kind(kind)?;
        if self.is_available(table) {
            return Some(table);
        }
        let stand_in = match kind {
            Kind::Small => of_kind(Kind::ThreeGroups),
            Kind::Large => of_kind(Kind::TwoGroups),
            _ => None,
        };
        stand_in.filter(|&id| self.tables.is_at_hand(id)).or(Some(table))
    }

    pub(super) fn is_available(&self, id: TableId) -> bool {
        self.tables.may_build() || self.tables.is_at_hand(id)
    }

    /// The work until a table is repaid, if each board in hand takes this much without it.
    ///
    /// Where building is forbidden, a few boards do without a missing table. A job with no end asks for it
    /// all the same, and so gets the error that says how to build it.
    pub(super) fn until_repaid(&self, id: TableId, for_each_board: u64) -> u64 {
        if !self.tables.may_build() && self.boards != MANY_BOARDS {
            return if self.tables.is_at_hand(id) { 0 } else { u64::MAX };
        }
        work_until_repaid(self.tables, id, for_each_board.saturating_mul(self.boards as u64))
    }

    pub(super) fn wants_compact(&self) -> bool {
        let options = self.tables.options;
        options.compact || (options.frugal && self.cells() > MOST_CELLS_OF_A_TINY_TABLE)
    }

    pub(super) fn is_slow_to_build(&self, class_table: TableId) -> bool {
        let boards = self.tables.stored_classes(class_table).map_or(0, |stored| stored.boards());
        !self.is_small()
            && boards > MOST_BOARDS_BUILT_AT_ONCE
            && !self.tables.is_at_hand(class_table)
    }

    /// Whether it is a table of the table directory that is too large to build in passing.
    pub(super) fn is_large(&self, id: TableId) -> bool {
        matches!(id, TableId::Stored(spec) if spec.estimated_bytes() > MOST_BYTES_BUILT_IN_PASSING)
    }
}
