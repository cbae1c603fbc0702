//! What an exact search is to use, as the planner has chosen it.

use crate::{
    Metric,
    goal::SizedGoal,
    tables::{ClassTable, TableId},
};

/// The tiers of a search. It starts with the cheapest, since most boards need no other.
#[derive(Clone)]
pub struct SearchPlan {
    pub goal: SizedGoal,
    pub metric: Metric,
    /// There is at least one. A board that uses up the last is too hard.
    pub tiers: Vec<Tier>,
    pub ties: Ties,
}

/// Which of several shortest paths is the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// The one whose letters are first in the alphabet, so `dd` before `dl`.
    Alphabetical,
    /// The one that a look-up in multi-tile moves gives, so `dl` before `dd`.
    ShortestSlideFirst,
}

impl SearchPlan {
    /// A search that keeps to one source of bounds, for as long as it takes.
    pub fn one_tier(goal: SizedGoal, metric: Metric, source: BoundSource) -> Self {
        Self { goal, metric, tiers: vec![Tier::unlimited(source)], ties: Ties::Alphabetical }
    }
}

/// One source of lower bounds, and how long a search keeps to it.
#[derive(Clone)]
pub struct Tier {
    pub source: BoundSource,
    /// The nodes after which it is left.
    pub node_limit: u64,
    /// Whether the answer depends on where the limit falls. Such a tier runs on one thread, with a
    /// fixed automaton, so that it ends in the same place on every run.
    pub is_reproducible: bool,
}

impl Tier {
    pub fn unlimited(source: BoundSource) -> Self {
        Self { source, node_limit: u64::MAX, is_reproducible: false }
    }
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a search has at most three")]
pub enum BoundSource {
    /// Manhattan distance with linear conflicts, which needs no table.
    LinearConflict,
    Patterns(TableId),
    Classes(ClassTable),
}

impl BoundSource {
    pub fn table(&self) -> Option<&TableId> {
        match self {
            Self::LinearConflict => None,
            Self::Patterns(id) => Some(id),
            Self::Classes(table) => Some(&table.id),
        }
    }
}
