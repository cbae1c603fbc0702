//! The one rule for large tables: one is built once doing without it has cost as much as building it.
//!
//! So no thread does much more than twice what it would with hindsight. Work is counted in rough
//! nanoseconds of one core, from nodes and look-ups, and never by a clock.

use super::method::BoundSource;
use crate::tables::{
    TableId, Tables,
    catalog::{Kind, TableSpec},
};

/// A table of more bytes must be repaid.
const MOST_BYTES_FOR_ONE_BOARD: u64 = 40_000_000;

/// The work of one look-up in a compact table, beyond that of one in a full table.
pub const WORK_OF_A_COMPACT_LOOK_UP: u64 = 1000;
/// The least work of a search that stands in for a look-up.
pub const WORK_OF_A_SHORT_SEARCH: u64 = 300_000;

const WORK_OF_A_NODE_WITH_NO_TABLE: u64 = 30;
const WORK_OF_A_NODE_WITH_CLASSES: u64 = 60;
const WORK_OF_A_NODE_WITH_PATTERNS: u64 = 200;

// The work of building one byte of a table.
const WORK_OF_A_COMPLETE_BYTE: u64 = 3;
const WORK_OF_A_PATTERN_BYTE: u64 = 15;
const WORK_OF_A_CLASS_BYTE: u64 = 40;

impl BoundSource {
    /// The work of one node.
    pub fn work_of_a_node(self) -> u64 {
        match self {
            Self::Tableless => WORK_OF_A_NODE_WITH_NO_TABLE,
            Self::Classes(_) => WORK_OF_A_NODE_WITH_CLASSES,
            Self::Patterns(_) => WORK_OF_A_NODE_WITH_PATTERNS,
        }
    }
}

fn work_of_building(spec: &TableSpec, bytes: u64) -> u64 {
    let for_each_byte = match spec.kind() {
        Some(Kind::Full | Kind::Compact) => WORK_OF_A_COMPLETE_BYTE,
        Some(_) => WORK_OF_A_PATTERN_BYTE,
        None => WORK_OF_A_CLASS_BYTE,
    };
    bytes.saturating_mul(for_each_byte)
}

/// The work that is still to be done without a table before it is repaid, if `in_hand` is sure to come.
/// It is 0 for one that is at hand, or is not large.
pub fn work_until_repaid(tables: Tables<'_>, id: TableId, in_hand: u64) -> u64 {
    let TableId::Stored(spec) = id else { return 0 };
    if tables.is_at_hand(id) {
        return 0;
    }
    let bytes = spec.estimated_bytes();
    if bytes <= MOST_BYTES_FOR_ONE_BOARD {
        return 0;
    }
    work_of_building(&spec, bytes).saturating_sub(tables.work_done()).saturating_sub(in_hand)
}
